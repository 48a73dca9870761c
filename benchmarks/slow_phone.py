"""A first visit and a first tap in Chromium, with a slow phone's processor and network."""

from itertools import chain
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.first_pages import usual_header
from benchmarks.ways import Api, Client
from benchmarks.workload import rounds_of
from check import find_chromium
from stateroom.engine import MODERATOR
from stateroom.engine.library import installed_games

SLOWER = 6
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
FIGURES = ("first paint", "loaded", "tap shown", "answer shown", "layout shift")
WATCH = """() => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const anywhere = { childList: true, subtree: true };
  const redrawn = () => new Promise((done) => new MutationObserver(done).observe(document.body, anywhere));
  let shift = 0;
  const count = (list) => list.getEntries().forEach((one) => (shift += one.hadRecentInput ? 0 : one.value));
  new PerformanceObserver(count).observe({ type: "layout-shift", buffered: true });
  window.figures = new Promise((done) => addEventListener("click", async ({ timeStamp }) => {
    const sinceTap = () => performance.now() - timeStamp;
    const times = await Promise.all([painted().then(sinceTap), redrawn().then(painted).then(sinceTap)]);
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    done([paint.startTime, performance.getEntriesByType("navigation")[0].duration, ...times, shift]);
  }));
}"""


def first_visit(browser: Browser, client: Client, game: str) -> list[float]:
    table = Api(header := usual_header(game), client)
    for move in chain.from_iterable(rounds_of(header)):
        if (who := move.by) != MODERATOR:
            break
        table.act(move)
    with browser.new_context(viewport={"width": 360, "height": 720}, has_touch=True) as phone:
        phone.request.get(f"{client.url}/t/{table.code}/link?key={table.tokens[who]}", max_redirects=0)
        tools = phone.new_cdp_session(page := phone.new_page())
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        tools.send("Network.emulateNetworkConditions", NETWORK)
        page.goto(client.url + table.screen(who), wait_until="networkidle")
        page.evaluate(WATCH)
        page.locator(":is(#controls, #board) :is(button, a):visible").first.tap()
        figures: list[float] = page.evaluate("figures")
    return figures


def report_slow_phone(client: Client, quick: bool) -> None:
    print(f"\nA slow phone, median ms{'':7}" + "".join(f"{name:>14}" for name in FIGURES))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--no-proxy-server"])
        for game in ["government"] if quick else installed_games():
            visits = [first_visit(browser, client, game) for _visit in range(1 if quick else 5)]
            *times, shift = map(median, zip(*visits, strict=True))
            print(f"{game:30}" + "".join(f"{each:14.0f}" for each in times) + f"{shift:14.3f}")
