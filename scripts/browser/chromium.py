"""One Chromium, whose tabs have a touch screen."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, BrowserContext, Page, async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_UNUSED_FEATURES = (
    # The window's own controls are web pages, which take a second to load.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,WebUIReloadButton",
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, so it repeats what would use the network or hold back input.
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
    "PaintHolding",
)
_LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(_UNUSED_FEATURES)}"]
PATIENCE = 60
_REPORT_VIOLATIONS = (
    "addEventListener('securitypolicyviolation', (by) => reportError(new Error(by.violatedDirective)))"
)


class Chromium:
    def __init__(self, browser: Browser, scale: int) -> None:
        self._browser, self._scale = browser, scale
        self._windows: dict[str, BrowserContext] = {}

    async def _window(self, language: str) -> BrowserContext:
        """A new window costs several times what a tab does, so an empty tab keeps it open."""
        if language not in self._windows:
            window = self._windows[language] = await self._browser.new_context(
                locale=language, has_touch=True, device_scale_factor=self._scale, reduced_motion="reduce"
            )
            window.set_default_timeout(PATIENCE * 1000)
            await window.add_init_script(_REPORT_VIOLATIONS)
            await window.new_page()
        return self._windows[language]

    @asynccontextmanager
    async def tab(self, language: str, size: tuple[int, int]) -> AsyncIterator[Page]:
        """With reduced motion. Fails in the end if a script has failed or broken the content security policy."""
        page = await (await self._window(language)).new_page()
        errors: list[Exception] = []
        page.on("pageerror", lambda error: errors.append(error))
        try:
            await page.set_viewport_size({"width": size[0], "height": size[1]})
            yield page
        finally:
            await page.close()
        if errors:
            raise errors[0]


@asynccontextmanager
async def chromium(scale: int = 1) -> AsyncIterator[Chromium]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE + _LEAN)
        yield Chromium(browser, scale)
