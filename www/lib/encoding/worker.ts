import { expose } from "../threads/expose.js";
import { EncoderService } from "./service.js";

void expose(new EncoderService());
