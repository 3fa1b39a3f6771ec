export { NavsimError, engineRevision, init, version } from "./engine.js";
export { Bugs, Npcs } from "./agents.js";
export { Scenario } from "./scenario.js";
export { World, commandText } from "./world.js";
