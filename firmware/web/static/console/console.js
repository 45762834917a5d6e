// The game master's console: one live feed, drawn by the modules beside this one.
import { follow } from "../api.js";
import { keepAwake } from "../awake.js";
import { ignoreDoubleTaps } from "../taps.js";
import { showAllowed, showControls } from "./controls.js";
import { showLights, showScreen } from "./mirror.js";
import { showOpeningCheck } from "./opening_check.js";
import { showProgress } from "./progress.js";
import { showStatus } from "./status.js";

ignoreDoubleTaps();
keepAwake();
follow("/api/console/live", (update) => {
  if (update instanceof Blob) showScreen(update);
  else if (update.lights) showLights(update.lights);
  else if (update.allowed) showAllowed(update.allowed);
  else if (update.check) showOpeningCheck(update.check);
  else for (const show of [showStatus, showControls, showProgress]) show(update.state);
});
