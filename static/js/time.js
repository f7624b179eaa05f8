const two = (number) => String(number).padStart(2, "0");

const inNepali = document.documentElement.lang === "ne";

export const digits = (value) => String(value).replace(/\d/g, (digit) => (inNepali ? "०१२३४५६७८९"[digit] : digit));

export function clockText(ms) {
  const all = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes, seconds] = [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60];
  return digits(hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`);
}
