const PERFORM_RESPAWN = 0;

/** The player's health, deaths and requests to respawn. */
export class Life {
  health = 20;
  /** The message of each `player_combat_kill`. */
  deaths = [];
  /** False under the game rule `immediate_respawn`. */
  showsDeathScreen = true;
  #state = "alive";
  #send;
  #pressesButton;

  constructor(send, { respawns }) {
    this.#send = send;
    this.#pressesButton = respawns;
  }

  get isOnDeathScreen() {
    return this.#state === "dead";
  }

  begin() {
    this.health = 20;
    this.#state = "alive";
  }

  setHealth({ health }) {
    this.health = health;
    if (health <= 0) this.#die();
  }

  kill({ message }) {
    this.deaths.push(message);
    this.#die();
  }

  /** Presses the button on the death screen, if that is open. */
  requestRespawn() {
    if (!this.isOnDeathScreen) return;
    this.#state = "respawning";
    this.#send("client_command", { action: PERFORM_RESPAWN });
  }

  /** Either packet opens the screen, and they come in either order. */
  #die() {
    if (this.#state !== "alive") return;
    this.#state = "dead";
    if (this.#pressesButton || !this.showsDeathScreen) this.requestRespawn();
  }
}
