// The server as a browser meets it.
import { after, test } from "node:test";
import { shows, startBrowser, withPage } from "./support/browser.mjs";
import { startServer } from "./support/server.mjs";

const [browser, server] = await Promise.all([startBrowser(), startServer()]);
after(() => Promise.all([browser.close(), server.stop()]));

test("a browser reads the health route", () =>
    withPage(browser, `${server.url}/healthz`, (page) => shows(page.locator("body"), /"ok"/)));
