"""What makes a page hard to read: text that is cut off, and barriers to assistive software."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.room import PHONE
from tests.length import LONG

PROJECTORS = [(1280, 720), (1024, 768)]

# Text and pictures that pass the screen's edge, their own part's, or that of a box which hides its overflow.
# On a projector, also parts that overlap.
# An ellipsis is not a fault, and nor is scrolling down a phone's page, a tray or a sheet.
# An attack's route, and a map that pans, are cropped on purpose.
CUT_OFF = """oneScreenful => {
    const faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        if (!(node.nodeName === "svg" || node.nodeValue?.trim())) continue;
        if (parent.closest("svg, select, .unseen, .route") || !parent.checkVisibility()) continue;
        if (node.matches?.(".atlas")) continue;
        const range = new Range();
        range.selectNode(node);
        let { left, right, top, bottom, width } = range.getBoundingClientRect();
        if (!width) continue;
        // Letters do not fill the height of their line.
        const slack = node.nodeValue ? parseFloat(getComputedStyle(parent).fontSize) / 5 : 1;
        const within = (box) => left >= box.left - 1 && right <= box.right + 1
            && top >= box.top - slack && bottom <= box.bottom + slack;
        let fits = true;
        for (let box = parent; box !== document.body; box = box.parentElement) {
            const style = getComputedStyle(box), edges = box.getBoundingClientRect();
            if (style.display === "contents") continue;
            if (style.textOverflow === "ellipsis") right = Math.min(right, edges.right);
            if (style.webkitLineClamp !== "none") bottom = Math.min(bottom, edges.bottom);
            if (box.matches("dialog, .tray")) top = bottom = edges.top;
            if (style.overflowX !== "visible" || box.matches("[data-part], .card")) fits &&= within(edges);
            if (style.position === "fixed") break;
        }
        const screen = oneScreenful ? { top: 0, bottom: innerHeight } : { top: -Infinity, bottom: Infinity };
        if (!fits || !within({ left: 0, right: innerWidth, ...screen })) {
            faults.push(`${parent.closest("[id]")?.id ?? "page"}: ${node.nodeValue?.trim() ?? "a picture"}`);
        }
    }
    const parts = [...document.querySelectorAll("header.bar, main [data-part]")];
    for (const [index, one] of parts.entries()) {
        for (const other of oneScreenful ? parts.slice(index + 1) : []) {
            const a = one.getBoundingClientRect(), b = other.getBoundingClientRect();
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
                faults.push(`${one.id || "the bar"} and ${other.id} overlap`);
            }
        }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [`${scrollWidth} px wide`, ...faults] : faults;
}"""
VIOLATIONS = """async ([within, options]) =>
    (await axe.run(within ?? document, { resultTypes: ["violations"], ...options })).violations"""


def cut_off(moment, page):
    """At a projector's two usual sizes, or else at a phone's."""
    page.evaluate("document.fonts.ready")
    is_projector, before = page.url.endswith(("/projector", "/wall")), page.viewport_size
    for width, height in PROJECTORS if is_projector else [PHONE]:
        page.set_viewport_size({"width": width, "height": height})
        if faults := page.evaluate(CUT_OFF, is_projector):
            yield f"{moment}, {page.url} at {width} px: {faults[:6]}"
    page.set_viewport_size(before)


def barriers(moment, page, within=None, dark=LONG):
    """In the light, and for contrast in the dark."""
    passes = {"light": {}} | ({"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}} if dark else {})
    if page.evaluate("!window.axe"):
        page.evaluate(AXE_SCRIPT)
    for scheme, options in passes.items():
        page.emulate_media(color_scheme=scheme)
        for violation in page.evaluate(VIOLATIONS, [within, options]):
            nodes = [node["html"][:120] for node in violation["nodes"][:3]]
            yield f"{moment}, {page.url} in {scheme}: {violation['id']}: {nodes}"


def faults_of(stops, short, dark):
    """All must fit. Unless STATEROOM_LONG_TESTS=1, axe sees only the moments named, and one in the dark."""
    for moment, page in stops:
        yield from cut_off(moment, page)
        if LONG or moment in short:
            yield from barriers(moment, page, dark=LONG or moment == dark)


def weights(page):
    """The bytes that were sent for the page, and for each file that it loaded."""
    return page.evaluate("""async () => {
        await document.fonts.ready;
        const loaded = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
        return Object.fromEntries(loaded.map((file) => [file.name.split("/").pop(), file.encodedBodySize]));
    }""")
