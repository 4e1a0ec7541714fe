const DEFAULT_TIMES = { fadeIn: 10, stay: 70, fadeOut: 20 };

/** The texts as last sent. They do not fade. */
export class Titles {
  title;
  subtitle;
  actionBar;
  times = { ...DEFAULT_TIMES };

  /** A negative time leaves the old one. */
  setTimes(packet) {
    for (const phase of Object.keys(this.times)) {
      if (packet[phase] >= 0) this.times[phase] = packet[phase];
    }
  }

  clear({ resetsTimes }) {
    this.title = undefined;
    this.subtitle = undefined;
    if (resetsTimes) this.setTimes(DEFAULT_TIMES);
  }
}
