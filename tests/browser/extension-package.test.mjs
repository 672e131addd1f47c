import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js";
import { ensurePackages } from "../../scripts/setup/packages.mjs";
import { inRoot } from "../../scripts/shell.mjs";

const { version } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
const inDist = (...parts) => inRoot("dist", "extension", ...parts);
const PERMISSIONS = {
  chrome: ["activeTab", "contextMenus", "scripting", "sidePanel"],
  firefox: ["activeTab", "contextMenus", "scripting"],
};
/** Listed one by one, as these bundles hold our code too: zip.js's `import()`, then core-js's `Function` and pdf.js's `import()`. */
const LIBRARY_WARNINGS = [
  "reader-archive.js UNSAFE_VAR_ASSIGNMENT",
  "reader-pdf.js DANGEROUS_EVAL",
  "reader-pdf.js DANGEROUS_EVAL",
  "reader-pdf.js UNSAFE_VAR_ASSIGNMENT",
  "reader-pdf.js UNSAFE_VAR_ASSIGNMENT",
];

for (const [browser, permissions] of Object.entries(PERMISSIONS)) {
  const read = (name) => readFileSync(inDist(browser, name));

  test(`${browser}: it asks for no site and no storage, and no site can reach it`, () => {
    const manifest = JSON.parse(read("manifest.json"));
    assert.deepEqual([manifest.manifest_version, manifest.version, manifest.permissions], [3, version, permissions]);
    for (const key of ["host_permissions", "content_scripts", "web_accessible_resources", "externally_connectable"]) {
      assert.equal(manifest[key], undefined, key);
    }
    const loopback = browser === "chrome" ? ["http://127.0.0.1/*", "http://localhost/*"] : undefined;
    assert.deepEqual(manifest.optional_host_permissions, loopback);
    assert.ok(manifest.description.length <= 132, "the longest that Chrome's store takes");
    for (const [size, icon] of Object.entries(manifest.icons)) assert.equal(read(icon).readUInt32BE(16), Number(size));
  });

  test(`${browser}: the zip holds the folder that is tested, model included`, async () => {
    const zip = readFileSync(inDist(`glosa-${version}-${browser}.zip`));
    const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(zip)), {
      useWebWorkers: false,
    }).getEntries();
    const names = entries.map(({ filename }) => filename);
    assert.deepEqual(names, readdirSync(inDist(browser)).sort());
    assert.ok(names.includes("model.onnx"));
    for (const entry of entries) {
      assert.ok(read(entry.filename).equals(await entry.getData(new Uint8ArrayWriter())), entry.filename);
    }
  });
}

test("web-ext lint reports no error, and no warning in our own code", () => {
  ensurePackages(inRoot("tests/web-ext"));
  const webExt = inRoot("tests/web-ext/node_modules/web-ext/bin/web-ext.js");
  const args = [webExt, "lint", "--source-dir", inDist("firefox"), "--output", "json", "--no-config-discovery"];
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    env: { ...process.env, NO_UPDATE_NOTIFIER: "1" },
  });
  assert.ok(stdout, stderr);
  const { errors, warnings } = JSON.parse(stdout);
  assert.deepEqual(errors, []);
  assert.deepEqual(warnings.map(({ file, code }) => `${file} ${code}`).sort(), LIBRARY_WARNINGS);
});
