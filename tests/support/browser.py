"""Headless Chromium, driven over its DevTools socket with real taps and keys."""

import itertools
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import psutil
import websocket

CHROMIUM = shutil.which("chromium")
_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--disable-extensions", "--remote-debugging-port=0"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowLeft": 37, "ArrowRight": 39}


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "The browser took too long."
        time.sleep(0.01)
    return found


class Browser:
    def __init__(self, folder):
        """Start with a new profile in the folder, on a phone's screen."""
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # It will not start in its sandbox then.
        command = [CHROMIUM, *_FLAGS, *["--no-sandbox"] * is_root, f"--user-data-dir={folder}", "about:blank"]
        self._process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self._numbers = itertools.count()
        self._session = {}
        self.events = []
        try:
            self._connect(Path(folder, "DevToolsActivePort"))
        except BaseException:
            self.close()
            raise

    def _connect(self, note):
        until(lambda: note.exists() and len(note.read_text().split()) == 2)
        port, path = note.read_text().split()
        address = f"ws://127.0.0.1:{port}{path}"
        options = {"suppress_origin": True, "http_no_proxy": ["127.0.0.1"], "skip_utf8_validation": True}
        self._socket = websocket.create_connection(address, 60, **options)
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.send(f"{domain}.enable")
        self.resize(390, 844)

    def close(self):
        processes = [self._process, *self._process.children(recursive=True)]
        self._process.terminate()
        for survivor in psutil.wait_procs(processes, timeout=1)[1]:
            survivor.kill()

    def send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params, **self._session}))
        while (message := json.loads(self._socket.recv())).get("id") != number:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def resize(self, width, height, scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": width < 600}
        self.send("Emulation.setDeviceMetricsOverride", **size)

    def open(self, path, fragment="", scripts=True):
        self.send("Page.navigate", url="about:blank")
        self.send("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events.clear()
        self.send("Page.navigate", url=Path(path).resolve().as_uri() + fragment)
        until(lambda: self.ask("location.protocol == 'file:' && document.readyState == 'complete'"))

    def ask(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    @property
    def text(self):
        """All that is not hidden."""
        return self.ask("document.body.innerText")

    def tap(self, selector):
        """Scroll to the first such element that can be seen, and touch its middle."""
        point = self.ask(f"""{{
            const target = [...document.querySelectorAll({json.dumps(selector)})].find(one => one.checkVisibility());
            target.scrollIntoView({{block: "nearest"}});
            const box = target.getBoundingClientRect();
            ({{x: box.x + box.width / 2, y: box.y + box.height / 2}})
        }}""")
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, key):
        fields = {"key": key, "windowsVirtualKeyCode": _KEY_CODES.get(key) or ord(key)}
        self.send("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **fields)
        self.send("Input.dispatchKeyEvent", type="keyUp", **fields)

    @property
    def faults(self):
        """Whatever has reached the console, and any request but for the page itself."""
        kinds = ("Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled")
        sent = [one["params"] for one in self.events if one.get("method") == "Network.requestWillBeSent"]
        fetched = [one["request"]["url"] for one in sent if one["type"] != "Document"]
        said = [one for one in self.events if one.get("method") in kinds]
        return said + [address for address in fetched if not address.startswith("data:")]
