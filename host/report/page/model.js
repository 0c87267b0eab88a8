// The report of one inferred model.
const {genes, provenance, samples} = report;
const topScore = report.edges.reduce((top, edge) => Math.max(top, edge[3] ?? 0), 0);
const fullScore = topScore <= 1 && topScore > 0.5 ? 1 : topScore || 1;
const edges = report.edges.map(([from, to, sign, score, verdict]) =>
  ({from, to, sign, score, verdict, strength: Math.max(0, (score ?? 0) / fullScore)}));
const found = edges.filter((edge) => edge.verdict !== 'missed');
const hasGold = edges.some((edge) => edge.verdict !== null);
const hasRules = genes.some((gene) => gene.rule !== null);

function scoreSection() {
  const scores = provenance.scores;
  const names = Object.keys(scores).filter((name) => typeof scores[name] === 'number' && !isBaseline(name));
  if (names.length === 0) return;
  const beside = (name) => baselinesOf(scores, name).map(([label, value]) => `${label} ${number(value)}`);
  const headline = ['mcc', 'precision', 'recall', 'aupr', 'dynamic_accuracy', 'one_step_accuracy'];
  const tile = (name) => html('div', {class: 'tile'}, scoreTitle(name), html('strong', {}, number(scores[name])),
      (name === 'mcc' ? ['chance 0'] : beside(name)).map((text) => html('small', {}, text)));
  section('Scores',
      html('div', {class: 'tiles'}, headline.filter((name) => names.includes(name)).map(tile)),
      aside((scores.convention ? `Edges are scored in the “${scores.convention}” convention. ` : '') +
        (hasRules ? 'Dynamics are scored on the data that the model was fitted to.' : '')),
      html('details', {}, html('summary', {}, 'All scores'), table(['Score', 'Value', 'Baselines'], names,
          (name) => [scoreTitle(name), number(scores[name]), beside(name).join(', ')])));
}

/** Returns the function that shows a gene's neighbourhood, or with null the whole network. */
function networkSection(onChoice) {
  const [box, holder] = figure('network', {class: 'network'});
  const key = controls();
  let gene = null;
  let colourBy = 'sign';
  let zoom = null;
  const draw = () => {
    key.replaceChildren(...edgeKey(edges, colourBy));
    if (gene === null && !report.layout) return holder.replaceChildren(aside(report.layout_error ?? 'The model has no edges.'));
    holder.replaceChildren(gene === null ? wholeNetwork(edges, colourBy, onChoice) : neighbourhood(gene, edges, colourBy, onChoice));
    zoom = makeMovable(holder.firstChild);
  };
  const button = (label, onclick) => html('button', {onclick}, label);
  const colouring = choose('Colour by', hasGold ? ['sign', 'gold standard'] : ['sign'], 0, (index) => {
    colourBy = index ? 'verdict' : 'sign';
    draw();
  });
  const drawn = report.layout?.paths.length ?? found.length;
  const apart = genes.length - new Set(found.flatMap((edge) => [edge.from, edge.to])).size;
  section('Network',
      controls(colouring, button('Zoom in', () => zoom?.(1.6)), button('Zoom out', () => zoom?.(1 / 1.6)),
          button('Whole network', () => onChoice(null))), box, key,
      aside('Bolder edges have more confidence. Click a gene for its neighbours; drag to move.' +
        (drawn < found.length ? ` The ${drawn} surest of ${found.length} edges are drawn.` : '') +
        (apart ? ` Not drawn: ${counted(apart, 'gene')} without edges.` : '')));
  return (chosen) => {
    gene = chosen;
    draw();
    box.scrollIntoView({block: 'nearest'});
  };
}

const sampleScale = {name: 'x', domain: [0, samples.length], range: 'width', zero: false};
const seriesStarts = {
  name: 'starts',
  values: samples.flatMap(([, series], at) => (at > 0 && series !== samples[at - 1][1] ? [{at}] : [])).slice(0, 200),
};
const seriesRules = (stroke) =>
  mark('rule', 'starts', {x: scaled('x', 'at'), y: {value: 0}, y2: {signal: 'height'}, stroke: {value: stroke}});

function levelChart(gene) {
  const values = gene.levels.flatMap((level, at) => (level === null ? [] :
    [{at: at + 0.5, level, state: gene.observed[at], about: `${samples[at][0]}: ${level}`}]));
  const threshold = gene.threshold == null ? [] : [{level: gene.threshold}];
  return chart(gene.name, {
    width: 315, height: 90,
    data: [{name: 'levels', values}, {name: 'threshold', values: threshold}, structuredClone(seriesStarts)],
    scales: [sampleScale, {name: 'y', domain: {data: 'levels', field: 'level'}, range: 'height', zero: false, nice: true},
      colourScale('state', ['1', '0', '?'], [palette[0], grey, palette[4]])],
    axes: [{orient: 'left', scale: 'y', tickCount: 3, minExtent: 30, format: '.6~g'}, {orient: 'bottom', scale: 'x', tickCount: 5}],
    marks: [seriesRules('#eceff3'),
      mark('symbol', 'levels', {x: scaled('x', 'at'), y: scaled('y', 'level'), fill: scaled('state', 'state'),
        size: {value: values.length > 150 ? 6 : 18}, tooltip: {field: 'about'}}),
      mark('rule', 'threshold', {x: {value: 0}, x2: {signal: 'width'}, y: scaled('y', 'level'),
        stroke: {value: palette[1]}, strokeDash: {value: [5, 3]}})],
  });
}

function stateChart(shown) {
  const kinds = new Map([['11', 'on in both'], ['00', 'off in both'],
    ['10', 'observed on, simulated off'], ['01', 'observed off, simulated on']]);
  const runs = shown.flatMap((gene) => {
    const row = [];
    [...gene.observed].forEach((observed, at) => {
      const kind = kinds.get(observed + gene.simulated[at]) ?? 'missing';
      if (row.at(-1)?.kind === kind) row.at(-1).end = at + 1;
      else row.push({gene: gene.name, kind, at, end: at + 1});
    });
    return row;
  });
  return chart('Observed against simulated states', {
    width: 980, height: 17 * shown.length,
    data: [{name: 'runs', values: runs}, structuredClone(seriesStarts)],
    scales: [sampleScale, {name: 'y', type: 'band', domain: {data: 'runs', field: 'gene'}, range: 'height', padding: 0.12},
      colourScale('kind', [...kinds.values(), 'missing'], ['#8db8d8', '#e8ecf1', palette[1], palette[4], '#fff'])],
    axes: [{orient: 'left', scale: 'y', ticks: false, domain: false, labelPadding: 4, labelLimit: 110},
      {orient: 'bottom', scale: 'x', title: 'Sample'}],
    legends: [{fill: 'kind', orient: 'bottom', symbolType: 'square', symbolStrokeColor: grey, symbolStrokeWidth: 0.5}],
    marks: [mark('rect', 'runs', {x: scaled('x', 'at'), x2: scaled('x', 'end'), y: scaled('y', 'gene'),
      height: {scale: 'y', band: 1}, fill: scaled('kind', 'kind')}), seriesRules('#1c2430')],
  });
}

function geneSections(indices, link) {
  const part = (title, ...children) => [html('h2', {}, title), ...children];
  const withData = indices.map((index) => genes[index]).filter((gene) => gene.levels);
  const wanted = new Set(indices);
  const hasSplits = genes[0].flag !== undefined;
  const ruleRow = (index) => {
    const {rule, threshold, quality, flag} = genes[index];
    return [link(index), rule === null ? html('small', {}, 'no rule') : code(rule),
      ...(hasSplits ? [String(threshold ?? 'NA'), [number(quality), ' ', flag === 'ok' ? null : html('small', {}, flag)]] : [])];
  };
  const edgeRow = (edge) => [link(edge.from), link(edge.to), edgeColours[edge.sign][0], number(edge.score),
    ...(hasGold ? [edgeColours[edge.verdict][0]] : [])];
  const left = (samples.length < report.sample_count ? ` ${samples.length} of ${report.sample_count} samples are shown.` : '') +
    (withData.length < indices.length ? ' To keep this file small, genes with few edges are left out.' : '');
  return [
    part('Rules', table(['Gene', 'Next value', ...(hasSplits ? ['Threshold', 'Quality of the split'] : [])], indices, ruleRow)),
    part('Edges', table(['Regulator', 'Target', 'Sign', 'Confidence', ...(hasGold ? ['Gold standard'] : [])],
        edges.filter((edge) => wanted.has(edge.from) || wanted.has(edge.to)), edgeRow)),
    part('Data and thresholds', aside('Levels by sample. Blue is on, and the dashed line is the threshold.' + left),
        paged(withData, 12, (shown) => html('div', {class: 'charts'}, shown.map(levelChart)))),
    withData[0]?.simulated ? part('Simulation',
        aside('Each time series runs free from its first sample, and each mutant from its wild type.'),
        paged(withData, 25, stateChart)) : [],
  ].flat();
}

function showModel() {
  heading(report.title, `${report.ranking_only ? 'The best' : 'A Boolean model with'} ${counted(found.length, 'edge')} ` +
    `among ${counted(genes.length, 'gene')}, inferred by ${provenance.method.plugin}.`);
  page.append(html('ul', {}, [...report.notes, ...provenance.notes].map((note) => html('li', {}, note))));
  scoreSection();
  const details = html('section', {});
  const list = (matches) => details.replaceChildren(...geneSections([...genes.keys()].filter(matches), link));
  const search = html('input', {type: 'search', placeholder: 'Name', oninput: () =>
    list((index) => genes[index].name.toLowerCase().includes(search.value.trim().toLowerCase()))});
  const focus = (gene) => {
    search.value = gene === null ? '' : genes[gene].name;
    list((index) => gene === null || index === gene);
    showInNetwork(gene);
  };
  const link = (gene) => html('button', {class: 'gene', onclick: () => focus(gene)}, genes[gene].name);
  const showInNetwork = networkSection(focus);
  page.append(controls(html('label', {}, 'Find genes in the sections below ', search)), details);
  list(() => true);
  provenanceSections(`seed ${provenance.seed}`,
      [['method', provenance.method], ['binariser', provenance.binariser]].filter(([, plugin]) => plugin),
      table(['File', 'SHA-256'], provenance.inputs, (input) => [input.file, code(input.sha256)]));
}

showModel();
