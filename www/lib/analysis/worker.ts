import { expose } from "../threads/expose.js";
import { AnalysisService } from "./service.js";

const service = new AnalysisService();
void expose(service, () => service.explainTrap());
