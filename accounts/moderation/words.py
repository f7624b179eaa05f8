"""The words that names are screened for. They are model-written.

A word counts only as a whole word, unless a `*` says that more letters may stand on that side. Give one a `*` only if
no real name can hold it: Kshitij, Padmini, Mujibur and Randip must pass. Inside other letters, a word without one only
sends the name to staff.
"""

STAFF = """
    admin* *admin *admins moderator* *moderator staff* official* webmaster sysop superuser sanchalak*
    सञ्चालक* एडमिन* *एडमिन प्रशासक* व्यवस्थापक* कर्मचारी स्टाफ मोडरेटर आधिकारिक
"""
GUEST = "guest pahuna पाहुना"
# Harmless beside another word, as in "Team Gorkha" or "Solitaire King".
ALONE = """
    you tapai tapain timi the site siteowner customer support system team help helpdesk service mod root coach
    customercare तपाईं तपाई तिमी टोली सहायता प्रशिक्षक
"""
SITE = "solitaire सोलिटेयर"  # and the operator's names for it
SPEAKS_FOR_SITE = "team support help helpdesk care service customer owner office system टोली सहायता सेवा"  # beside those
SITE_ENDINGS = "nepal np game games app online नेपाल"
REAL = "padmin stafford staffan staffieri"  # names that a listed word would refuse

OBSCENE = """
    *fuck* *fvck* *fck* fuker fuking fuq *nigger* nigga *faggot* fag *bitch* *asshole* *arsehole* ass arse asshat
    dumbass jackass shit shite shitty shitting shithead* shitface* bullshit* dipshit* cunt* dickhead* cock
    *cocksuck* pussy pussies slut* *whore* bastard* wank wanker* twat penis *vagina* tits titties boob dildo* *blowjob*
    handjob* porn porno* pornstar* pornhub* rape rapist* sex sexy horny cum jizz milf retard retarded piss

    *motherfuk* shithole bigdick *mydick sexy* *pussy* suckdick teroputi putiko* तेरोपुती पुतीको*

    *mujiko* mujhi mugi jhatha machikne ladokha* मुजीको* राण्डी *मचिक्ने*
    muji muzi *machikn* *machickn* *maachikn* chikne* chikney chikni chikuwa chikeko chikdin* randi *randiko* lado
    jatha jantha gandu gaand gand *chutiya* chutia chut *madarchod* *madharchod* *maderchod* *behenchod*
    *bhenchod* *bahanchod* *bhosdi* *bhosad* lavda beshya besya

    मुजी *माचिक्न* *माचिक्ने* चिक्ने* चिक्नी चिकुवा चिकेको रण्डी *रण्डीको* राँडी लाडो जाठा जाँठा गाण्डु गाँड
    चुतिया* चुत *मादरचोद* *बहनचोद* *भेनचोद* *भोसडी* लौडा लण्ड बेश्या वेश्या फक *फकयु* सेक्स सेक्सी
"""
# Joined to an obscenity, these make it no less plain.
BEGINNINGS = "x mr big tero sala hero तेरो साला"
ENDINGS = """
    s x ko haru ho bhai dai didi keta keti sala boy girl king queen boss master lover
    को हरू हो भाइ दाइ दिदी केटा केटी साला
"""
# Each is rude, and is also somebody's name, as in Pasang Puti Sherpa.
DOUBTFUL = "puti dick fuk lund lauda loda geda valu khate nazi hitler पुती गेडा खाते"
# Parts of common names, which would fill the staff's queue for the word inside them.
INNOCENT = """
    kshit shital ishit ashit rshit nshit oshit ushit mujib randip randir brandi gandh ganda achut cock larsen
    padmin badminton मुजिब
"""

DOMAINS = (
    "com net org np in io co me xyz info biz app site online shop top vip bet win club live link ly tv gg ru example"
)
