import { BRIDGE } from "./llm.mjs";

export const KEY = "sk-zqxjvkwkey";
export const FAITHFUL = "The repairs will take 9 months and cost 240,000 pounds.";
export const WRONG = "The detour through Eastfield adds forty minutes to each bus journey.";
export const INVENTED = "Penguins adore volcanic jazz festivals.";
export const QUOTED = BRIDGE.match(/Buses now.*?\./)[0];

/** What a reader does and sees in Reword, on the site or in the panel. */
export class Reword {
  constructor(reader) {
    this.reader = reader;
    this.region = reader.page.getByRole("region", { name: "Reworded summary" });
    this.message = this.region.getByRole("status");
  }

  toggle() {
    return this.reader.button("Reword").click();
  }

  async startServer(address, key = "") {
    await this.region.getByLabel("A server on this computer").check();
    await this.region.getByLabel("Address").fill(address);
    await this.region.getByLabel("Key").fill(key);
    await this.reader.button("Start").click();
  }

  async startWeights(file) {
    await this.region.getByLabel("A weights file").check();
    await this.region.getByLabel("File", { exact: true }).setInputFiles(file);
    await this.reader.button("Start").click();
  }

  says(text) {
    return this.message.filter({ hasText: text }).waitFor();
  }

  /** Each sentence's status and text, once there are any. */
  async sentences() {
    const items = this.region.locator(".reworded > li");
    await items.first().waitFor();
    return items.evaluateAll((all) =>
      all.map((item) => [...item.querySelectorAll("span")].map((it) => it.textContent)),
    );
  }

  frames() {
    return this.reader.page.locator("iframe").count();
  }
}
