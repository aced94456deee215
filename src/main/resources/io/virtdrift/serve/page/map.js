// A picture of a self-organising map, with the path that recent samples took over it.

const PATH_SAMPLES = 20;

export function mapPicture({ side, visits }, history) {
  const most = Math.max(...visits) || 1;
  const cells = visits.map((count, neuron) =>
    shape("rect", {
      x: (neuron % side) + 0.04,
      y: Math.floor(neuron / side) + 0.04,
      width: 0.92,
      height: 0.92,
      rx: 0.14,
      // The root lets rare states show beside the usual one.
      opacity: 0.06 + 0.7 * Math.sqrt(count / most),
    }),
  );
  const steps = history.neuron
    .map((neuron, sample) => ({ neuron, anomalous: history.anomalous[sample], ...centre(neuron, side) }))
    .filter((step) => step.neuron != null)
    .filter((step, index, all) => step.neuron !== all[index + 1]?.neuron || step.anomalous !== all[index + 1].anomalous)
    .slice(-PATH_SAMPLES);
  const age = (index) => 0.15 + 0.75 * ((index + 1) / steps.length) ** 2;
  const trail = steps
    .slice(1)
    .map((step, index) =>
      shape("line", { class: "trail", x1: steps[index].x, y1: steps[index].y, x2: step.x, y2: step.y, opacity: age(index) }),
    );
  const dots = steps.map((step, index) => {
    const latest = index === steps.length - 1;
    return shape("circle", {
      class: [step.anomalous && "anomalous", latest && "latest"].filter(Boolean).join(" "),
      cx: step.x,
      cy: step.y,
      r: latest ? 0.32 : step.anomalous ? 0.17 : 0.1,
      opacity: latest || step.anomalous ? 1 : age(index),
    });
  });
  const picture = shape("svg", { class: "map", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "The map of learned states" });
  picture.append(...cells, ...trail, ...dots);
  return picture;
}

function centre(neuron, side) {
  return { x: (neuron % side) + 0.5, y: Math.floor(neuron / side) + 0.5 };
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  return made;
}
