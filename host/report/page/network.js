// The drawing of a network. Graphviz has placed the whole; a gene's neighbourhood is placed here.
const edgeColours = {
  '+': ['activates', palette[0]], '-': ['represses', palette[1]], '+-': ['both', palette[3]], '?': ['no sign', grey],
  'right': ['right', palette[2]], 'wrong': ['wrong', palette[1]], 'missed': ['missed', grey], 'null': ['not scored', '#c3cad4'],
};

function geneNode([gene, x, y, width, height], onChoice) {
  const name = report.genes[gene].name;
  return svg('g', {cursor: 'pointer', onclick: () => onChoice(gene)}, svg('title', {}, name),
      svg('rect', {x: x - width / 2, y: y - height / 2, width, height, rx: 6, fill: '#f6f8fa', stroke: '#5b6675'}),
      svg('text', {x, 'y': y + 4, 'text-anchor': 'middle', 'font-size': 12}, shortened(name, 16)));
}

/** `points` are a cubic spline's. The head is a bar for repression, and an arrow otherwise. */
function edgeShape(edge, points, colourBy) {
  const colour = edgeColours[edge[colourBy]][1];
  const [x, y] = points.slice(-2);
  let back = points.length - 4;
  while (back > 0 && Math.hypot(x - points[back], y - points[back + 1]) < 6) back -= 2;
  const angle = Math.atan2(y - points[back + 1], x - points[back]) * 180 / Math.PI;
  const label = `${report.genes[edge.from].name} → ${report.genes[edge.to].name}: ${edgeColours[edge.sign][0]}, ` +
    (edge.score === null ? 'missed' : `confidence ${number(edge.score)}`);
  return svg('g', {opacity: 0.45 + 0.55 * edge.strength}, svg('title', {}, label),
      svg('path', {
        'd': `M${points.slice(0, 2)}C${points.slice(2)}`, 'fill': 'none', 'stroke': colour,
        'stroke-width': 0.8 + 1.2 * edge.strength, 'stroke-dasharray': edge.verdict === 'missed' ? '4 3' : null,
      }),
      svg('path', {
        d: edge.sign === '-' ? 'M-1,-5.5h-3v11h3z' : 'M0,0l-9,-4v8z', fill: colour,
        transform: `translate(${x},${y}) rotate(${angle})`,
      }));
}

/** From the border of one node to the border of the other. */
function straightPath(from, to) {
  const [dx, dy] = [to[1] - from[1], to[2] - from[2]];
  const border = ([, x, y, width, height], side) => {
    const share = side * Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
    return [x + share * dx, y + share * dy];
  };
  return [border(from, 1), border(from, 1), border(to, -1), border(to, -1)].flat();
}

/** Dragging pans, and Ctrl with the wheel zooms. Returns the function that zooms by a factor. */
function makeMovable(picture) {
  const view = picture.viewBox.baseVal;
  const at = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  const zoom = (factor, fixed = {x: view.x + view.width / 2, y: view.y + view.height / 2}) => {
    picture.setAttribute('viewBox', [fixed.x + (view.x - fixed.x) / factor, fixed.y + (view.y - fixed.y) / factor,
      view.width / factor, view.height / factor].join(' '));
  };
  let held = null;
  fill(picture, {
    onwheel: (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoom(event.deltaY < 0 ? 1.25 : 0.8, at(event));
    },
    onpointerdown: (event) => (held = at(event)),
    onpointermove: (event) => {
      if (event.buttons !== 1 || held === null) return;
      const now = at(event);
      picture.setAttribute('viewBox', [view.x + held.x - now.x, view.y + held.y - now.y, view.width, view.height].join(' '));
    },
  }, []);
  return zoom;
}

const canvas = (box, ...children) =>
  svg('svg', {'viewBox': box.join(' '), 'font-family': 'sans-serif', 'style': 'user-select: none'}, ...children);

/** Where the boxes are too small to read, the genes with the most targets get large labels. */
function hubLabels(nodes, edges, span) {
  const targets = new Map();
  for (const edge of edges) if (edge.verdict !== 'missed') targets.set(edge.from, (targets.get(edge.from) ?? 0) + 1);
  const size = span / 55;
  const placed = [];
  for (const [gene] of [...targets].sort((a, b) => b[1] - a[1]).slice(0, 25)) {
    const node = nodes.get(gene);
    const isClear = (other) => Math.abs(other[1] - node[1]) > 4 * size || Math.abs(other[2] - node[2]) > 1.3 * size;
    if (node && placed.every(isClear)) placed.push(node);
  }
  return svg('g', {
    'font-size': size, 'font-weight': 'bold', 'text-anchor': 'middle', 'pointer-events': 'none',
    'stroke': '#fff', 'stroke-width': size / 4, 'paint-order': 'stroke',
  }, placed.map(([gene, x, y]) => svg('text', {x, y: y - 14}, shortened(report.genes[gene].name, 16))));
}

function wholeNetwork(edges, colourBy, onChoice) {
  const {size: [width, height], paths} = report.layout;
  const nodes = new Map(report.layout.nodes.map((node) => [node[0], node]));
  const missed = edges.filter((edge) =>
    colourBy === 'verdict' && edge.verdict === 'missed' && nodes.has(edge.from) && nodes.has(edge.to));
  const shownWidth = Math.max(width + 40, 1000);
  const span = Math.max(height, width * 0.7);
  return canvas([(width - shownWidth) / 2, -20, shownWidth, height + 40],
      missed.map((edge) => edgeShape(edge, straightPath(nodes.get(edge.from), nodes.get(edge.to)), colourBy)),
      paths.map((path, index) => path && edgeShape(edges[index], path, colourBy)),
      [...nodes.values()].map((node) => geneNode(node, onChoice)),
      span > 1300 ? hubLabels(nodes, edges, span) : null);
}

/** A gene between its regulators and its targets, the surest first. */
function neighbourhood(gene, edges, colourBy, onChoice) {
  const own = edges.filter((edge) => edge.from !== edge.to && (colourBy === 'verdict' || edge.verdict !== 'missed'));
  const sides = [own.filter((edge) => edge.to === gene), own.filter((edge) => edge.from === gene)];
  const most = 20;
  const height = 28 * Math.max(3, Math.min(most, Math.max(sides[0].length, sides[1].length)) + 2);
  const shapes = sides.flatMap((all, side) => {
    const x = side ? 800 : 200;
    const shown = all.slice(0, most);
    const caption = counted(all.length, side ? 'target' : 'regulator') + (all.length > most ? `, ${most} shown` : '');
    return [svg('text', {x, 'y': 18, 'text-anchor': 'middle', 'font-size': 12, 'fill': grey}, caption),
      ...shown.flatMap((edge, index) => {
        const offset = index - (shown.length - 1) / 2;
        const y = height / 2 + 10 + 28 * offset;
        const atGene = height / 2 + 10 + offset * Math.min(8, 20 / shown.length);
        const path = side ? [565, atGene, 650, atGene, 650, y, 735, y] : [265, y, 350, y, 350, atGene, 435, atGene];
        return [edgeShape(edge, path, colourBy), geneNode([side ? edge.to : edge.from, x, y, 130, 22], onChoice)];
      })];
  });
  return canvas([0, 0, 1000, height], shapes, geneNode([gene, 500, height / 2 + 10, 130, 30], onChoice));
}

function edgeKey(edges, colourBy) {
  const shown = edges.filter((edge) => colourBy === 'verdict' || edge.verdict !== 'missed');
  return Object.entries(edgeColours).flatMap(([kind, [label, colour]]) => {
    const count = shown.filter((edge) => String(edge[colourBy]) === kind).length;
    const style = `border-color: ${colour}; border-top-style: ${kind === 'missed' ? 'dashed' : 'solid'}`;
    return count ? html('small', {}, html('span', {class: 'key', style}), `${label} (${count})`) : [];
  });
}
