// Reads a table's link, which ends in `#CODE`, or a seat's, which ends in `#CODE/PASS`.

const CODE_AFTER_HASH = /#\s*(\w{4}\W?\w{4})(?:\/([\w-]+))?/;
const LAST_HYPHENATED_CODE = /.*\b(\w{4}-\w{4})\b(?:\/([\w-]+))?/s;
/** Text that is no code is cut to this length, and sent anyway for the server to refuse. */
const LONGEST_CODE = 20;

/** Find the code and any pass in a link, a whole pasted message, or a code alone.
 * The code is always spelled the same way, because the seat's token is stored under it.
 * @param {string} text @returns {Link} */
export function readLink(text) {
  const plain = text.normalize("NFKC");
  const found = CODE_AFTER_HASH.exec(plain) ?? LAST_HYPHENATED_CODE.exec(plain);
  const letters = (found?.[1] ?? plain).toUpperCase().replace(/[^0-9A-Z]/g, "");
  const code = letters.replace(/[IL]/g, "1").replace(/O/g, "0").slice(0, LONGEST_CODE);
  return { code, pass: found?.[2] ?? null };
}
