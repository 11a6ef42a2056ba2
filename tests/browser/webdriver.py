"""Just enough WebDriver for the smoke test, in the browsers of Debian's that Playwright cannot drive."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, suppress

from tests.browser.driver import PATIENCE_MS, until

ENTER, CONTROL = "\ue007", "\ue009"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_FIREFOX_SETTINGS = {
    "marionette.port": 0,
    "network.dns.disabled": True,  # it would otherwise call its makers
    "network.proxy.type": 0,
    "network.connectivity-service.enabled": False,
    "browser.startup.page": 0,
}


class Browser:
    """A subclass starts `process`, and carries out `command`s under their names in Firefox."""

    def go(self, address):
        self.command("Navigate", url=address)

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=list(arguments))

    def find(self, selector):
        """Waits for it."""
        return until(lambda: self.run("return document.querySelector(arguments[0])", selector))[_ELEMENT]

    def text(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join()", selector)

    def click(self, selector):
        self.command("ElementClick", id=self.find(selector))

    def type(self, selector, text):
        self.command("ElementSendKeys", id=self.find(selector), text=text)

    def press(self, *together):
        self.run("document.activeElement.blur()")
        moves = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in together]
        self.command("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": moves}])

    def settle(self):
        self.command("ExecuteAsyncScript", script="gmkitSettled().then(() => arguments[0](true))", args=[])

    def start(self, *words, **environment):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(words, env=os.environ | environment, start_new_session=True, **quiet)

    def close(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()


class Firefox(Browser):
    """Through Marionette, the protocol that it has built in, since Debian has no geckodriver."""

    def __init__(self, folder):
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        assert program, "Firefox is not installed"
        profile = folder / "firefox"
        profile.mkdir()
        settings = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in _FIREFOX_SETTINGS.items())
        (profile / "user.js").write_text("".join(settings))
        self.start(program, "--headless", "--marionette", "--no-remote", "--profile", profile, HOME=str(profile))
        try:
            port_file = profile / "MarionetteActivePort"
            port = until(lambda: port_file.exists() and port_file.read_text())
            with socket.create_connection(("127.0.0.1", int(port)), PATIENCE_MS / 500) as connection:
                self._stream = connection.makefile("rwb")
            self._receive()
            self.version = self.command("NewSession")["capabilities"]["browserVersion"]
            self.command("SetWindowRect", width=1366, height=850)
        except BaseException:
            self.close()
            raise

    def command(self, name, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value", result)

    def _receive(self):
        length = b""
        while (character := self._stream.read(1)).isdigit():
            length += character
        return json.loads(self._stream.read(int(length)))


class WebKit(Browser):
    """Safari's engine, as WebKitGTK has it."""

    ROUTES = (
        ("Navigate", "url"),
        ("ExecuteScript", "execute/sync"),
        ("ExecuteAsyncScript", "execute/async"),
        ("ElementClick", "element/{id}/click"),
        ("ElementSendKeys", "element/{id}/value"),
        ("PerformActions", "actions"),
        ("SetWindowRect", "window/rect"),
    )

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        screen = "--server-args=-screen 0 1400x900x24"
        self.start("xvfb-run", "--auto-servernum", screen, "WebKitWebDriver", f"--port={self._port}", HOME=str(folder))
        try:
            until(self._is_listening)
            session = self._post("/session", {"capabilities": {}})
            self._session, self.version = session["sessionId"], session["capabilities"]["browserVersion"]
            self.command("SetWindowRect", width=1366, height=850)
        except BaseException:
            self.close()
            raise

    def command(self, name, **arguments):
        return self._post(f"/session/{self._session}/{dict(self.ROUTES)[name].format(**arguments)}", arguments)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def _post(self, route, arguments):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_MS / 500)) as connection:
            connection.request("POST", route, json.dumps(arguments))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value
