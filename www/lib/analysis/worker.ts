import { expose } from "../threads/expose.js";
import { AnalysisService } from "./service.js";

const service = new AnalysisService();
await expose(service, () => service.explainTrap());
