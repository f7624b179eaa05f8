"""The words that names are screened for. They are model-written.

A word counts only as a whole word, unless a `*` says that more letters may stand on that side. Give one a `*` only if
no real name can hold it: Kshitij, Padmini, Mujibur and Randip must pass.
"""

STAFF = """
    admin* *admin *admins moderator* *moderator staff official webmaster sysop superuser sanchalak*
    सञ्चालक* एडमिन* *एडमिन प्रशासक* व्यवस्थापक* कर्मचारी स्टाफ मोडरेटर आधिकारिक
"""
GUEST = "guest pahuna पाहुना"
# Harmless beside another word, as in "Team Gorkha" or "Solitaire King".
ALONE = """
    you tapai tapain timi the site siteowner customer support system team help helpdesk service mod root coach solitaire
    तपाईं तपाई तिमी सोलिटेयर टोली सहायता प्रशिक्षक
"""
REAL = "padmin"  # names that a listed word would refuse

OBSCENE = """
    *fuck* *fvck* *fck* fuk fuker fuking fuq *nigger* nigga *faggot* fag *bitch* *asshole* *arsehole* ass arse asshat
    dumbass jackass shit shite shitty shitting shithead* shitface* bullshit* dipshit* cunt* dick dickhead* cock
    *cocksuck* pussy pussies slut* *whore* bastard* wank wanker* twat penis vagina* tits titties boob dildo* *blowjob*
    handjob* porn porno* pornstar* pornhub* rape rapist* sex sexy horny cum jizz milf retard retarded piss nazi hitler

    *motherfuk* shithole bigdick *mydick sexy* pussy*

    mujiko* mujhi mugi jhatha machikne ladokha* मुजीको* राण्डी *मचिक्ने*
    muji muzi *machikn* *machickn* *maachikn* chikne* chikney chikni chikuwa chikeko chikdin* randi *randiko* lado puti
    jatha jantha geda gandu gaand gand chutiya* chutia chut *madarchod* *madharchod* *maderchod* *behenchod*
    *bhenchod* *bahanchod* *bhosdi* *bhosad* lauda lavda loda lund beshya besya valu khate

    मुजी *माचिक्न* *माचिक्ने* चिक्ने* चिक्नी चिकुवा चिकेको रण्डी *रण्डीको* राँडी लाडो पुती जाठा जाँठा गेडा गाण्डु गाँड
    चुतिया* चुत *मादरचोद* *बहनचोद* *भेनचोद* *भोसडी* लौडा लण्ड बेश्या वेश्या खाते फक *फकयु* सेक्स सेक्सी
"""
ENDINGS = "s ko haru ho को हरू हो"  # that an obscene word may take

DOMAINS = (
    "com net org np in io co me xyz info biz app site online shop top vip bet win club live link ly tv gg ru example"
)
