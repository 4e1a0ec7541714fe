import { demand } from "../violation.js";

const START_RAINING = 1;
const STOP_RAINING = 2;
const RAIN_LEVEL = 7;
const THUNDER_LEVEL = 8;

export class Weather {
  isRaining = false;
  rainLevel = 0;
  thunderLevel = 0;

  /** Takes any game event, and ignores those that are not about the weather. */
  update({ event, value }) {
    if (event === START_RAINING || event === STOP_RAINING) {
      this.isRaining = event === START_RAINING;
      // Only the level is drawn. These two set it to where the server's fade should start.
      this.rainLevel = this.isRaining ? 0 : 1;
    } else if (event === RAIN_LEVEL || event === THUNDER_LEVEL) {
      demand(value >= 0 && value <= 1, `the weather's level is ${value}`);
      this[event === RAIN_LEVEL ? "rainLevel" : "thunderLevel"] = value;
    }
  }
}
