// Tells the time of day, in an arena that keeps a clock.
import { at } from "./trace.js";

/** @import { View } from "./trace.js" */

/** Since the midnight before the episode. @param {View} view @param {number} tick */
const minutesAt = (view, tick) => Math.floor(((Math.round((view.start ?? 0) * 1000) + at(view.time, tick)) * 60) / 1000);

/** @param {View} view */
export const hasClock = (view) => view.start !== undefined;

/** @param {View} view @param {number} tick */
export function hourAt(view, tick) {
  const minutes = minutesAt(view, tick);
  return [Math.floor(minutes / 60) % 24, minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** Empty if there is no clock. @param {View} view @param {number} tick */
export const clockAt = (view, tick) => (hasClock(view) ? `day ${1 + Math.floor(minutesAt(view, tick) / 1440)}, ${hourAt(view, tick)}` : "");

/** From 0 to 1. Dusk and dawn take a few ticks, so that the map does not flash. @param {View} view @param {number} tick */
export function darknessAt(view, tick) {
  const near = [-3, -2, -1, 0, 1, 2, 3].map((step) => at(view.night, Math.max(0, Math.min(view.last_tick - 1, tick + step))));
  return near.reduce((sum, night) => sum + night) / near.length;
}
