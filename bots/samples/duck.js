// Does nothing at all: a target to practise on.
import { Robot } from "gunheat";

export default class extends Robot {
  run() {
    this.setColors("#f2c94c", "#f2994a", "#fff3c4");
  }
}
