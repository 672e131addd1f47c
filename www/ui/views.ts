import { structureView } from "./structure/view.ts";
import type { SummaryTool, View } from "./view.ts";

/** The tabs that follow the summary. */
export const VIEWS: View[] = [structureView];

/** The controls that stand before Copy and Download. */
export const SUMMARY_TOOLS: SummaryTool[] = [];
