(() => {
"use strict";

// A player that is narrower than this shows the film as drawn for a phone.
const NARROW = 640;

const bytes = base64 => Uint8Array.from(atob(base64), symbol => symbol.charCodeAt(0));

async function unpack(text) {
  const stream = new Blob([bytes(text)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reel = await new Response(stream).json();
  reel.textures = await Promise.all(reel.textures.map(jpeg => createImageBitmap(new Blob([bytes(jpeg)]))));
  // A number stands for the part that was spelled out in that place.
  const parts = [];
  const resolve = part => {
    if (typeof part === "number") return parts[part];
    if (part.sprite) part.sprite = part.sprite.map(resolve);
    const around = part.placed ?? part.clipped;
    if (around) around[0] = resolve(around[0]);
    parts.push(part);
    return part;
  };
  reel.pictures = reel.pictures.map(resolve);
  let time = 0, step = 0;
  reel.frames = reel.frames.map(([milliseconds, completed], index) => {
    time += milliseconds;
    step += completed;
    const isWhole = index === 0 || completed > 0;
    return { time, isWhole, step: isWhole ? step : step + 1 };
  });
  return reel;
}

// Draws a picture, and returns the words in it.
function paint(context, picture, textures, scale) {
  const words = [];
  const colour = ([red, green, blue, alpha]) => `rgba(${red},${green},${blue},${alpha / 255})`;
  const style = ({ solid, gradient }) => {
    if (solid) return colour(solid);
    const shading = context.createLinearGradient(...gradient[0].flat());
    for (const [share, stop] of gradient[1]) shading.addColorStop(Math.min(Math.max(share, 0), 1), colour(stop));
    return shading;
  };
  const box = ([[left, top], [right, bottom]]) => [left, top, right - left, bottom - top];
  // A rectangle's upright bounds on whole pixels, so that tiles meet without seams.
  const snapped = ([[left, top], [right, bottom]]) => {
    const matrix = context.getTransform(), { a, b, c, d, e, f } = matrix;
    const corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
    const xs = corners.map(([x, y]) => Math.round(a * x + c * y + e));
    const ys = corners.map(([x, y]) => Math.round(b * x + d * y + f));
    context.resetTransform();
    context.rect(...box([[Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]]));
    context.setTransform(matrix);
  };
  const fill = paint => { context.fillStyle = style(paint); context.fill(); };
  const stroke = ([width, solid]) => { context.lineWidth = width; context.strokeStyle = colour(solid); context.stroke(); };
  const through = points => points.forEach(point => context.lineTo(...point));
  const marks = {
    rect([corners, radius, paint], isTurned) {
      if (radius || isTurned) context.roundRect(...box(corners), radius); else snapped(corners);
      fill(paint);
    },
    frame([corners, radius, line]) { context.roundRect(...box(corners), radius); stroke(line); },
    ellipse([centre, radii, paint]) { context.ellipse(...centre, ...radii, 0, 0, 2 * Math.PI); fill(paint); },
    ring([centre, radius, line]) { context.arc(...centre, radius, 0, 2 * Math.PI); stroke(line); },
    polygon([corners, paint]) { through(corners); fill(paint); },
    line([points, line]) { through(points); stroke(line); },
    text({ at, align, width, size, bold, colour: ink, text }) {
      // Browsers round small font sizes, so every size is a scaled large one.
      const zoom = size / 32;
      context.save();
      context.transform(zoom, 0, 0, zoom, ...at);
      context.font = `${bold ? "bold " : ""}32px "DejaVu Sans", Verdana, system-ui, sans-serif`;
      context.fontKerning = "none";
      context.textAlign = ["left", "center", "right"][2 * align];
      context.fillStyle = colour(ink);
      context.fillText(text, 0, 0, width / zoom + 1);
      context.restore();
      words.push(text);
    },
  };
  const draw = ({ sprite, mark, image, placed, clipped }, isTurned) => {
    if (sprite) return sprite.forEach(part => draw(part, isTurned));
    context.beginPath();
    if (mark) return Object.entries(mark).forEach(([kind, fields]) => marks[kind](fields, isTurned));
    if (image) return context.drawImage(textures[image[0]], ...box(image[1]));
    context.save();
    if (placed) {
      const [x, y, zoom, angle] = placed[1];
      context.transform(zoom, 0, 0, zoom, x, y);
      context.rotate(angle);
      draw(placed[0], isTurned || angle !== 0);
    } else {
      snapped(clipped[1]);
      context.clip();
      draw(clipped[0], isTurned);
    }
    context.restore();
  };
  context.resetTransform();
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.scale(scale, scale);
  context.miterLimit = 2;
  context.imageSmoothingQuality = "high";
  draw(picture, false);
  return words;
}

async function mount(player) {
  const part = name => player.querySelector(name);
  const [canvas, timeline, speed] = ["canvas", ".timeline", ".speed"].map(part);
  const reel = await unpack(part(".reel").textContent), { frames } = reel, last = frames.length - 1;
  let frame = 0, time = 0, clock = null, request = 0;
  const isPlaying = () => request !== 0;

  const show = () => {
    const layout = player.clientWidth < NARROW ? reel.sizes.length - 1 : 0, [width, height] = reel.sizes[layout];
    const scale = Math.max(1, Math.round(player.clientWidth * devicePixelRatio)) / width;
    const pixels = [width, height].map(side => Math.round(side * scale));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const words = paint(canvas.getContext("2d"), reel.pictures[layout * frames.length + frame], reel.textures, scale);
    canvas.ariaLabel = words.join(" ");
    timeline.value = frame;
    timeline.ariaValueText = part(".count").value = `${reel.unit} ${frames[frame].step} of ${frames[last].step}`;
  };
  const tick = now => {
    // A tab that was hidden goes on from where it was.
    time += Math.min(now - (clock ?? now), 250) * speed.value;
    clock = now;
    const before = frame;
    while (frame < last && frames[frame].time < time) frame++;
    if (frame !== before) show();
    if (frame < last) request = requestAnimationFrame(tick); else play(false);
  };
  const play = isWanted => {
    cancelAnimationFrame(request);
    if (isWanted && frame === last) seek(0);
    clock = null;
    request = isWanted ? requestAnimationFrame(tick) : 0;
    part(".play").textContent = isWanted ? "Pause" : "Play";
  };
  const seek = wanted => {
    frame = Math.min(Math.max(wanted, 0), last);
    time = frames[frame].time;
    show();
  };
  const step = direction => {
    let wanted = frame + direction;
    while (frames[wanted]?.isWhole === false) wanted += direction;
    play(false);
    seek(wanted);
  };
  const shift = by => { speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1); };
  // To the start of the chapter before this one, or after it.
  const jump = by => {
    const starts = reel.chapters?.map(([steps]) => steps) ?? [], now = frames[frame].step;
    const start = starts[Math.max(starts.findLastIndex(steps => steps < now), 0) + by];
    const wanted = frames.findIndex(({ step }) => step > start);
    seek(wanted >= 0 ? wanted : by * last);
  };
  const toggle = () => play(!isPlaying());

  const buttons = { ".rewind": () => seek(0), ".back": () => step(-1), ".play": toggle, ".on": () => step(1), canvas: toggle };
  for (const [name, action] of Object.entries(buttons)) part(name).addEventListener("click", action);
  timeline.max = last;
  timeline.addEventListener("input", () => { const wanted = timeline.valueAsNumber; play(false); seek(wanted); });
  const keys = {
    " ": toggle, r: () => seek(0), R: () => seek(0), Home: () => seek(0), End: () => seek(last),
    ArrowLeft: () => step(-1), ArrowRight: () => step(1), ArrowUp: () => shift(1), ArrowDown: () => shift(-1),
    ...(reel.chapters && { PageUp: () => jump(-1), PageDown: () => jump(1) }),
  };
  const isAlone = "alone" in player.parentElement.dataset;
  (isAlone ? document : player).addEventListener("keydown", event => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target.matches("button, select")) return;
    event.preventDefault();
    keys[event.key]();
  });
  new ResizeObserver(() => requestAnimationFrame(show)).observe(player);
  part(".trouble").remove();
  show();
  if (isAlone && !matchMedia("(prefers-reduced-motion: reduce)").matches) play(true);
}

for (const player of document.querySelectorAll(".player")) {
  const trouble = player.querySelector(".trouble");
  trouble.textContent = "Loading…";
  mount(player).catch(cause => { trouble.textContent = `This browser cannot show the replay: ${cause.message}`; });
}
})();
