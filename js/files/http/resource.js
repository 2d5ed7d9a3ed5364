// Tells which file an address names, apart from the signature that lets a client read it for a while.
// An ETag cannot: it only tells one version at an address from another.

/** The parameters with which S3, Google Cloud, CloudFront, Azure and their like sign an address. */
const SIGNING = [
  /^x-(amz|goog|oss)-/,
  /^(sig|signature|hmac|exp|expires|policy|key-pair-id|awsaccesskeyid|googleaccessid)$/,
  /^(se|st|sp|spr|sr|sv|sk(oid|tid|t|e|s|v))$/,
];
const SIGNATURE = /(^|-)sig(nature)?$/i;
const TOKEN = /^(token|jwt)$/;
const TABLE_FILE = /\.(safetensors|gguf|npy|json|bin)$/;
/** The Hugging Face Hub stores a file under a hash of its bytes, on any of several hosts. */
const CONTENT_HASH = /\/[\da-f]{64}$/;

/**
 * URLs of one file give equal resources. A parameter that is not known to sign may choose the file.
 * @typedef {{ origin: string, path: string }} Resource `path` includes such parameters.
 */

/**
 * @param {URL} url
 * @returns {Resource}
 */
export function resourceOf({ origin, pathname, searchParams }) {
  if (CONTENT_HASH.test(pathname)) return { origin: "", path: pathname };
  // In `/download?token=…`, the token is all that says which file.
  const tokenOnlySigns =
    TABLE_FILE.test(pathname) || [...searchParams.keys()].some((name) => SIGNATURE.test(name));
  const signing = tokenOnlySigns ? [...SIGNING, TOKEN] : SIGNING;
  const query = new URLSearchParams(
    [...searchParams].filter(([name]) => !signing.some((each) => each.test(name.toLowerCase()))),
  );
  query.sort();
  return { origin, path: `${pathname}?${query}` };
}

/** @type {(a: Resource, b: Resource) => boolean} */
export const isSameResource = (a, b) => a.origin === b.origin && a.path === b.path;
