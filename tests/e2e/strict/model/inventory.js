import { demand } from "../violation.js";

const SLOT_COUNT = 46;
const HOTBAR_SIZE = 9;
export const FIRST_HOTBAR_SLOT = 36;

/** The player's own window, numbered as on the wire. An empty slot is null. */
export class Inventory {
  slots = Array(SLOT_COUNT).fill(null);
  selected = 0;

  get heldSlot() {
    return FIRST_HOTBAR_SLOT + this.selected;
  }

  get held() {
    return this.slots[this.heldSlot];
  }

  count(item) {
    return this.slots.reduce((sum, stack) => sum + (stack?.item === item ? stack.count : 0), 0);
  }

  select({ slot }) {
    demand(slot >= 0 && slot < HOTBAR_SIZE, `the hotbar has no slot ${slot}`);
    this.selected = slot;
  }

  setContent({ window, slots }) {
    demand(window === 0, `window ${window} is not open`);
    demand(slots.length === SLOT_COUNT, `the inventory has 46 slots, not ${slots.length}`);
    this.slots = [...slots];
  }

  setSlot({ window, slot, stack }) {
    demand(window === 0, `window ${window} is not open`);
    demand(slot >= 0 && slot < SLOT_COUNT, `the inventory has no slot ${slot}`);
    this.slots[slot] = stack;
  }
}

/** What is left of a stack when `count` items are taken from it. */
export function shrunk(stack, count) {
  return stack?.count > count ? { ...stack, count: stack.count - count } : null;
}
