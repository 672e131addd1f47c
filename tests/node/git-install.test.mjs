import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { modelFolder } from "../../scripts/setup/model.mjs";
import { inRoot, root } from "../../scripts/shell.mjs";
import { createProject, THREE_LINES } from "../support/consumer.mjs";

const skip = !process.env.GLOSA_TEST_GIT && "it builds the committed code once more; set GLOSA_TEST_GIT=1";

test("npm builds and installs the package from a git URL", { skip }, () => {
  const { write, run } = createProject(() => ({ CARGO_TARGET_DIR: inRoot("target"), GLOSA_MODEL_DIR: modelFolder }));
  run("npm", ["install", `git+${pathToFileURL(root)}`]);
  write("three-lines.js", THREE_LINES);
  assert.equal(run(process.execPath, ["three-lines.js"]), "2\n");
});
