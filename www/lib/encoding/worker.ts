import { expose } from "../threads/expose.js";
import { EncoderService } from "./service.js";

await expose(new EncoderService());
