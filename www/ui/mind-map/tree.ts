import type { MindMap, MindNode } from "../../lib/index.js";

/** A map's nodes by id, with the way up from each. */
export class Tree {
  readonly nodes: MindNode[] = [];
  readonly #parents = new Map<MindNode, MindNode>();
  readonly #map: MindMap;

  constructor(map: MindMap) {
    this.#map = map;
    const add = (node: MindNode) => {
      this.nodes[node.id] = node;
      for (const child of node.children) {
        this.#parents.set(child, node);
        add(child);
      }
    };
    add(map.root);
  }

  parent(node: MindNode): MindNode | undefined {
    return this.#parents.get(node);
  }

  /** Nearest first. */
  ancestors(node: MindNode): MindNode[] {
    const parent = this.parent(node);
    return parent ? [parent, ...this.ancestors(parent)] : [];
  }

  /** The leaves elsewhere that a loop ties to this node or to one below it. */
  linkedTo(node: MindNode): MindNode[] {
    const isWithin = (leaf: MindNode) => leaf === node || this.ancestors(leaf).includes(node);
    const farEnds = this.#map.links.flatMap(({ from, to }) => {
      const outside = [from, to].flatMap((id) => this.nodes[id] ?? []).filter((leaf) => !isWithin(leaf));
      return outside.length === 1 ? outside : [];
    });
    return [...new Set(farEnds)];
  }
}
