import test from "node:test";
import { Server } from "./server.js";

/** Runs `body` with a launched server, shows the end of the log if it fails, and cleans up. */
export async function withProcess(t, settings, launch, body) {
  const server = await Server.launch(settings, launch);
  try {
    return await body(server);
  } catch (error) {
    server.showLog(t);
    throw error;
  } finally {
    await server.dispose();
  }
}

/** Runs `body` with a server that has started, and then demands a clean stop. */
export function withServer(t, { settings, launch }, body) {
  return withProcess(t, settings, launch, async (server) => {
    await server.started();
    const result = await body(server, t);
    await server.stop();
    return result;
  });
}

/** Declares a test with a server of its own. Options: `settings`, `launch` and `skip`. */
export function scenario(name, ...rest) {
  const [options, body] = rest.length === 1 ? [{}, ...rest] : rest;
  test(name, { skip: options.skip }, (t) => withServer(t, options, body));
}
