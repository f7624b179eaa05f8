// eslint-plugin-compat sees only globals. This finds the members of elements, events and the like that are too new.
import data from "@mdn/browser-compat-data/forLegacyNode";
import browserslist from "browserslist";

const EVERYDAY = /^(Abort.*|Animation|Crypto|CSSStyleSheet|Document|DocumentFragment|Element|Event|FormData|Headers|HTML(Button|Dialog|Form|Input)?Element|Navigator|Node|Request|Response|SubmitEvent|URL|URLSearchParams)$/;
const MDN_NAMES = { chrome: ["chrome", "chrome_android", "webview_android"], samsung: ["samsunginternet_android"], ios_saf: ["safari_ios"], firefox: ["firefox"] };

// browserslist gives the newest first, so the oldest of each is what stays.
const floor = Object.fromEntries(
  browserslist().flatMap((browser) => {
    const [name, version] = browser.split(" ");
    return MDN_NAMES[name].map((known) => [known, parseFloat(version)]);
  }),
);

function lacking({ __compat: { support } }) {
  const since = ({ version_added, prefix, alternative_name, flags }) =>
    prefix || alternative_name || flags ? NaN : parseFloat(String(version_added).replace("≤", ""));
  return Object.keys(floor).filter((browser) => ![support[browser]].flat().some((entry) => since(entry) <= floor[browser]));
}

/** Entries for no-restricted-properties. A name counts only if no interface has it in every supported browser. */
export function missingMembers(allowed) {
  const members = Object.entries({ ...data.api, ...data.javascript.builtins }).flatMap(([owner, all]) =>
    Object.entries(all)
      .filter(([, member]) => member.__compat)
      .map(([name, member]) => ({ owner, name, browsers: lacking(member) })),
  );
  const safe = new Set([...allowed, ...members.filter(({ browsers }) => !browsers.length).map(({ name }) => name)]);
  return members
    .filter(({ owner, name, browsers }) => EVERYDAY.test(owner) && browsers.length && (name.endsWith("_static") || !safe.has(name)))
    .map(({ owner, name, browsers }) => ({
      ...(name.endsWith("_static") && { object: owner }),
      property: name.replace("_static", ""),
      message: `${owner} lacks it in ${browsers.map((browser) => `${browser} ${floor[browser]}`).join(", ")}.`,
    }));
}
