import { structureView } from "./structure/view.js";
import type { SummaryTool, View } from "./view.js";

/** The tabs that follow the summary. */
export const VIEWS: View[] = [structureView];

/** The controls that stand before Copy and Download. */
export const SUMMARY_TOOLS: SummaryTool[] = [];
