/** @param {number} milliseconds @returns {Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Coalesces calls: the returned function starts the work or, if it is running,
 * schedules one more run after it. So a dragged slider never builds up a queue.
 * @param {() => Promise<void>} work
 * @param {(error: unknown) => void} onError
 */
export function oneAtATime(work, onError) {
  let isWanted = false;
  /** @type {Promise<void> | undefined} */
  let underWay;
  const drain = async () => {
    while (isWanted) {
      isWanted = false;
      await work().catch(onError);
    }
    underWay = undefined;
  };
  return () => {
    isWanted = true;
    return (underWay ??= drain());
  };
}
