import { knowledgeView } from "./knowledge/view.js";
import { mindMapView } from "./mind-map/view.js";
import { rewordTool } from "./reword/tool.js";
import { structureView } from "./structure/view.js";
import type { SummaryTool, View } from "./view.js";

/** The tabs that follow the summary. */
export const VIEWS: View[] = [mindMapView, knowledgeView, structureView];

/** The controls that stand before Copy and Download. */
export const SUMMARY_TOOLS: SummaryTool[] = [rewordTool];
