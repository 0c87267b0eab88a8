// Charts, drawn by Vega. Users' text reaches it only as data and titles, never as an expression.
const vega = {parse: vegaModules['vega-parser'].parse, View: vegaModules['vega-view'].View};
Object.assign(vegaModules['vega-dataflow'].transforms, vegaModules['vega-transforms'],
    vegaModules['vega-view-transforms'], vegaModules['vega-encode']);

// The first seven are Okabe and Ito's, which readers with colour blindness can tell apart.
const palette = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000',
  '#7f3c8d', '#8c613c', '#9aa100', '#a50f15', '#607d8b'];
const grey = '#7a8594';

const chartStyle = {
  background: '#fff',
  axis: {labelFontSize: 11, titleFontSize: 11, titleFontWeight: 'normal', domainColor: grey, tickColor: grey, gridColor: '#eceff3'},
  legend: {labelFontSize: 11, labelLimit: 240},
  title: {anchor: 'start', frame: 'group', fontSize: 13, limit: 280},
};

function chart(title, specification) {
  const [box, holder] = figure(title);
  const runtime = vega.parse({title: {text: title}, padding: 6, ...specification}, chartStyle);
  new vega.View(runtime, {renderer: 'svg', container: holder}).runAsync();
  return box;
}

const scaled = (scale, field, more) => ({scale, field, ...more});
const mark = (type, data, enter) => ({type, from: {data}, encode: {enter}});

/** The marks once for each value of `field`; they read the data "part". */
const perGroup = (data, field, ...marks) =>
  ({type: 'group', from: {facet: {name: 'part', data, groupby: field}}, marks});

const colourScale = (name, domain, range = palette) => ({name, type: 'ordinal', domain, range});
