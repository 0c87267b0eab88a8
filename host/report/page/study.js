// The report of a study.
const {groups, provenance} = report;
const whole = groups.at(-1);
const sized = groups.filter((group) => group.genes > 0);
const severalBinarisers = sized.some((group) => group.baseline_standings.length > 1);
const counts = ['edges', 'tp', 'fp', 'fn', 'tn'];
const headline = ['mcc', 'f1', 'aupr', 'precision', 'recall', 'dynamic_accuracy'];

/** With few networks an interval can reach past the values that its score can take. */
function withinRange(name, value) {
  if (value === null) return null;
  if (['mcc', 'bm'].includes(name)) return Math.max(-1, Math.min(1, value));
  if (/^(f1|aupr|auroc|precision|recall|attractor_similarity|.*accuracy)$/.test(name)) return Math.max(0, Math.min(1, value));
  return counts.includes(name) ? Math.max(0, value) : value;
}

/** A score's estimates in a group, best first. */
const estimates = (group, name) => (group.scores[name] ?? []).map(([standing, networks, mean, low, high, p]) =>
  ({...group.standings[standing], genes: group.genes, networks, mean, p,
    low: withinRange(name, low), high: withinRange(name, high)}));

/** Charts have a colour for each of the best contenders, and leave out the rest. */
const charted = estimates(whole, whole.leading).slice(0, palette.length).map((entry) => entry.label);

/** Baselines depend on the binariser. These are the ones of a standing, by default the best. */
function baselineLevels(group, name, best = group.baseline_standings[0]) {
  const levels = baselinesOf(group.scores, name)
      .map(([label, rows]) => ({label, genes: group.genes, mean: rows.find((row) => row[0] === best)[2]}));
  if (['mcc', 'bm'].includes(name) && group.scores[name]) levels.push({label: 'chance', genes: group.genes, mean: 0});
  return levels.filter((level) => level.mean !== null);
}

const groupTitle = (group) =>
  (group.genes ? [counted(group.genes, 'gene'), group.design].filter(Boolean).join(', ') : 'all data sets');

function rankedTable(group) {
  const names = [...new Set([group.leading, ...headline.filter((name) => group.scores[name]), 'seconds'])];
  const byLabel = names.map((name) => new Map(estimates(group, name).map((entry) => [entry.label, entry])));
  const cell = ({mean, low, high}, name) => [html('div', {}, number(mean)),
    low === null || name === 'seconds' ? null : html('small', {}, `${low.toFixed(2)} to ${high.toFixed(2)}`)];
  const contenderRow = ({label, p, runs, failed, networks}, rank) => [String(rank + 1), html('strong', {}, label),
    ...names.map((name, column) => cell(byLabel[column].get(label), name)),
    rank === 0 ? '' : p !== null && p < 0.001 ? '<0.001' : number(p), String(networks), `${failed}/${runs}`];
  const leaders = group.baseline_standings;
  const baselineRows = leaders.flatMap((standing) => Object.values(report.baselines).flatMap((label) => {
    const levels = names.map((name) => baselineLevels(group, name, standing).find((level) => level.label === label));
    if (!levels.some(Boolean)) return [];
    const title = leaders.length > 1 ? `${label}, ${group.standings[standing].binariser}` : label;
    return [['', title, ...levels.map((level) => (level ? number(level.mean) : ''))].map((text) => html('small', {}, text))];
  }));
  return table(['', 'Method', ...names.map(scoreTitle), 'p', 'Networks', 'Failed'],
      [...estimates(group, group.leading).map(contenderRow), ...baselineRows]);
}

const dashScale = {name: 'dash', type: 'ordinal', domain: Object.values(report.baselines), range: [[6, 4], [2, 2], [8, 3, 2, 3]]};
const legendOf = (channel, scale, values) =>
  ({[channel]: scale, values, orient: 'bottom', direction: 'vertical', symbolType: 'stroke', symbolSize: 300,
    ...(channel === 'stroke' ? {columns: charted.some((label) => label.length > 20) ? 1 : 2} : {symbolStrokeColor: grey})});

/** Means with their intervals: along the sizes if there are several, and else by contender. */
function scoreChart(name, members) {
  const logarithmic = name === 'seconds';
  const values = members.flatMap((group) => estimates(group, name))
      .filter((entry) => entry.mean !== null && charted.includes(entry.label))
      .map((entry) => ({...entry, curve: null, about: `${entry.label}: ${number(entry.mean)}`,
        low: entry.low === null || (logarithmic && entry.low <= 0) ? entry.mean : entry.low, high: entry.high ?? entry.mean}));
  // One line cannot stand for several binarisers, and only chance is the same under all.
  const levels = members.flatMap((group) => baselineLevels(group, name))
      .filter((level) => !severalBinarisers || level.label === 'chance');
  const bySize = members.length > 1;
  const [place, value] = bySize ? ['x', 'y'] : ['y', 'x'];
  const at = {[place]: scaled('place', bySize ? 'genes' : 'label')};
  const mean = {[value]: scaled('value', 'mean')};
  const interval = {...at, [value]: scaled('value', 'low'), [value + '2']: scaled('value', 'high')};
  const colour = scaled('colour', 'label');
  const dashed = {...mean, stroke: {value: grey}, strokeDash: scaled('dash', 'label')};
  const trends = [
    perGroup('values', 'label', mark('area', 'part', {...interval, fill: colour, fillOpacity: {value: 0.13}}),
        mark('line', 'part', {...at, ...mean, stroke: colour, strokeWidth: {value: 2}})),
    perGroup('levels', 'label', mark('line', 'part', {...at, ...dashed}))];
  const bars = [mark('rule', 'values', {...interval, stroke: colour, strokeWidth: {value: 2}}),
    mark('rule', 'levels', {...dashed, y: {value: 0}, y2: {signal: 'height'}})];
  return chart(scoreTitle(name), {
    width: bySize ? 295 : 235, height: bySize ? 190 : 22 * values.length + 10,
    data: [{name: 'values', values}, {name: 'levels', values: levels}],
    scales: [colourScale('colour', charted), dashScale,
      {name: 'place', type: 'point', padding: bySize ? 0.15 : 0.6, range: bySize ? 'width' : 'height',
        domain: bySize ? members.map((group) => group.genes) : {data: 'values', field: 'label'}},
      {name: 'value', type: logarithmic ? 'log' : 'linear', zero: false, nice: true, range: bySize ? 'height' : 'width',
        domain: {fields: [{data: 'values', field: 'low'}, {data: 'values', field: 'high'}, {data: 'levels', field: 'mean'}]}}],
    axes: [{scale: 'place', orient: bySize ? 'bottom' : 'left', title: bySize ? 'Genes' : null, labelLimit: 170},
      {scale: 'value', orient: bySize ? 'left' : 'bottom', grid: true, tickCount: 4, format: '.6~g', minExtent: bySize ? 36 : 0, labelOverlap: true}],
    legends: [...(bySize ? [legendOf('stroke', 'colour', charted)] : []),
      ...(levels.length ? [legendOf('strokeDash', 'dash', [...new Set(levels.map((level) => level.label))])] : [])],
    marks: [...(bySize ? trends : bars),
      mark('symbol', 'values', {...at, ...mean, fill: colour, size: {value: 40}, tooltip: {field: 'about'}})],
  });
}

function precisionRecallChart(group) {
  const values = group.standings.filter(({label}) => charted.includes(label)).flatMap(({label, curve}) =>
    curve.map((precision, point) => ({label, precision, recall: point / (curve.length - 1)})));
  if (values.length === 0) return null;
  return chart(groupTitle(group), {
    width: 295, height: 220,
    data: [{name: 'values', values}, {name: 'levels', values: baselineLevels(group, 'precision')}],
    scales: [colourScale('colour', charted), dashScale,
      {name: 'x', domain: [0, 1], range: 'width'}, {name: 'y', domain: [0, 1], range: 'height'}],
    axes: [{scale: 'x', orient: 'bottom', title: 'Recall', tickCount: 5}, {scale: 'y', orient: 'left', title: 'Precision', tickCount: 5, grid: true}],
    legends: [legendOf('stroke', 'colour', charted), legendOf('strokeDash', 'dash', ['chance'])],
    marks: [mark('rule', 'levels', {x: {value: 0}, x2: {signal: 'width'}, y: scaled('y', 'mean'), stroke: {value: grey}, strokeDash: scaled('dash', 'label')}),
      perGroup('values', 'label', mark('line', 'part',
          {x: scaled('x', 'recall'), y: scaled('y', 'precision'), stroke: scaled('colour', 'label'), strokeWidth: {value: 2}}))],
  });
}

function chartSections(members) {
  const row = (charts) => html('div', {class: 'charts'}, charts);
  const order = (name) => (headline.includes(name) ? headline.indexOf(name) : counts.includes(name) ? 200 : 100);
  const names = [...new Set(members.flatMap((group) => Object.keys(group.scores)))]
      .filter((name) => !isBaseline(name) && name !== 'seconds').sort((a, b) => order(a) - order(b));
  const curves = members.map(precisionRecallChart).filter(Boolean);
  return [
    html('h2', {}, members.length > 1 ? 'Scores by network size' : 'Scores'),
    aside('Means over networks, with 95% intervals. Dashed lines are trivial baselines.' +
      (severalBinarisers ? ' Those of the dynamics differ by binariser, and are in the table above.' : '') +
      (whole.standings.length > charted.length ? ` The best ${charted.length} methods are drawn.` : '')),
    row(names.map((name) => scoreChart(name, members))),
    html('h2', {}, 'Run time'), aside('Seconds for one inference, on a logarithmic scale.'),
    row([scoreChart('seconds', members)]),
    ...(curves.length ? [html('h2', {}, 'Precision and recall'), aside('The mean curve along each ranking of edges.'), row(curves)] : []),
  ];
}

function showStudy() {
  const conventions = Object.entries(report.labels).map(([name, text]) => `; ${name}: ${text}`).join('');
  heading(provenance.title, `${counted(report.runs, 'run')} on ${counted(provenance.datasets.length, 'data set')}, ` +
    `${report.failed} failed; validation: ${provenance.validation}${conventions}.`);
  page.append(html('p', {}, provenance.description));

  const ranking = html('div', {});
  section('Ranking',
      controls(choose('For', groups.map(groupTitle), groups.length - 1, (index) => ranking.replaceChildren(rankedTable(groups[index])))),
      ranking,
      aside('Folds and seeds are averaged within each network; intervals are 95% over networks. p is a paired t test ' +
        'against the best method on the first score, with Holm’s correction for all pairs. Failed runs are in no mean. ' +
        'Chance draws as many edges as the best method selects.'));

  const charts = html('section', {});
  const designs = [...new Set(sized.map((group) => group.design))];
  page.append(controls(choose('Charts for', designs.map((design) => design || 'the plain design'), 0,
      (index) => charts.replaceChildren(...chartSections(sized.filter((group) => group.design === designs[index]))))), charts);

  section('Failures', report.failed === 0 ? html('p', {}, 'No run failed.') : [
    html('p', {}, `${counted(report.failed, 'run')} failed; results.tsv lists every one.`),
    table(['Data set', 'Fold', 'Method', 'Status', 'Message'], report.failures)]);

  const roles = (role, plugins) => Object.values(plugins).flat().map((plugin) => [role, plugin]);
  provenanceSections(
      `${provenance.study.file} (SHA-256 ${provenance.study.sha256.slice(0, 12)}); seeds ${shortened(provenance.seeds.join(', '), 60)}; ` +
        `gene order ${provenance.gene_order}; thresholds fitted on ${provenance.binarise_on} samples; ` +
        `series ${provenance.join_series ? 'joined' : 'kept apart'}`,
      [...roles('method', provenance.methods), ...roles('binariser', provenance.binarisers), ...roles('metric', provenance.metrics)],
      table(['Data set', 'Genes', 'Folds', 'Origin'], provenance.datasets, ({name, genes, folds, files, generation}) =>
        [name, String(genes), String(folds), [generation ? `generated with seed ${generation.seed} ` : null,
          ...files.map((input) => html('div', {}, input.file, ' ', shortHash(input.sha256)))]]));
}

showStudy();
