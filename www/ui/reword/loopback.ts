/** The hosts that a Content Security Policy can name: it has no form for an IPv6 address. */
const LOOPBACK_HOSTS = ["127.0.0.1", "localhost"];

/** The address as a URL, if it is on this computer. It may lack its "http://". */
export function loopbackUrl(address: string): URL {
  const whole = /^[a-z][a-z\d+.-]*:\/\//i.test(address) ? address : `http://${address}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (url?.protocol !== "http:" || !LOOPBACK_HOSTS.includes(url.hostname)) {
    throw new Error("Glosa sends text only to this computer. Give an address at http://127.0.0.1 or http://localhost.");
  }
  if (url.username || url.password) throw new Error("Put the key in its own box, not in the address.");
  return url;
}
