// transformers.js as a peer: on the model file that Glosa ships, with nothing fetched from another origin.
import { manifest } from "../../scripts/setup/model.mjs";
import { ensurePackages } from "../../scripts/setup/packages.mjs";
import { inRoot } from "../../scripts/shell.mjs";

/** What transformers.js needs of the model's two settings files, which Glosa has no use for. */
const SETTINGS = {
  [`/models/${manifest.name}/config.json`]: { model_type: "bert" },
  [`/models/${manifest.name}/tokenizer_config.json`]: {
    tokenizer_class: "BertTokenizer",
    model_max_length: 512,
    pad_token: "[PAD]",
  },
};

/**
 * Installs the peer, and returns the `intercept` for a server of the checkout. A page on that server then imports
 * `loadPeer` from /benches/transformers/peer.mjs.
 */
export function setUpPeer() {
  ensurePackages(inRoot("benches"));
  return (request, response) => {
    if (!Object.hasOwn(SETTINGS, request.url)) return false;
    response.setHeader("content-type", "application/json").end(JSON.stringify(SETTINGS[request.url]));
    return true;
  };
}
