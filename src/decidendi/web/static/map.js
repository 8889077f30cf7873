// The margin map: the whole case at a glance. What counts for it points right, what counts against it left.

import { $, $$ } from "./desk.js";

const sheet = $(".sheet");
const map = $("#map");
const canvas = $("canvas", map);
const inSight = $("div", map);

export function drawMap() {
  const whole = sheet.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height } = map;
  if (!whole.height || !width) return;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const colours = getComputedStyle(map);

  function paint(selector, colour, left, breadth, thickest = Infinity) {
    pen.fillStyle = colours.getPropertyValue(colour);
    for (const element of $$(selector, sheet)) {
      const box = element.getBoundingClientRect();
      const thickness = Math.max(1.5, Math.min(thickest, (height * box.height) / whole.height));
      pen.fillRect(left, (height * (box.top - whole.top)) / whole.height, breadth, thickness);
    }
  }

  const middle = width / 2;
  paint("p.aside", "--rule", middle - 4, 8);
  pen.fillRect(middle - 0.5, 0, 1, height);
  for (const strength of [1, 2, 3]) {
    const length = (strength * (middle - 2)) / 3;
    pen.globalAlpha = 0.25 + strength / 4;
    paint(`.for.s${strength}`, "--for", middle, length, 4);
    paint(`.against.s${strength}`, "--against", middle - length, length, 4);
  }
  paint("del, ins", "--brand", middle - 2, 4, 4);
  follow();
}

function follow() {
  const whole = sheet.getBoundingClientRect();
  if (!whole.height) return;
  const share = (pixels) => Math.min(1, Math.max(0, pixels / whole.height));
  const [top, bottom] = [share(-whole.top), share(innerHeight - whole.top)];
  inSight.style.height = `${Math.round((bottom - top) * map.clientHeight)}px`;
  inSight.style.transform = `translateY(${Math.round(top * map.clientHeight)}px)`;
}

let following = null;

/** Moving the frame has the browser go over the whole of a long page, so it is not done on every scroll. */
function followSoon() {
  following ??= setTimeout(() => {
    following = null;
    follow();
  }, 120);
}

function jump(event) {
  if (!map.hasPointerCapture(event.pointerId)) return;
  const box = map.getBoundingClientRect();
  const whole = sheet.getBoundingClientRect();
  scrollBy(0, whole.top + (whole.height * (event.clientY - box.top)) / box.height - innerHeight / 2);
}

map.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  map.setPointerCapture(event.pointerId);
  jump(event);
});
map.addEventListener("pointermove", jump);
addEventListener("scroll", followSoon, { passive: true });

const sizes = new ResizeObserver(drawMap);
sizes.observe(sheet);
sizes.observe(map);
