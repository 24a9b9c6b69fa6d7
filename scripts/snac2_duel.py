"""Play a whole duel against a real snac2 server on loopback, restarting the worker in the middle.

Run it with the Python that has josagye installed. It needs the `snac` program, from the package snac2 in
Debian's bookworm-backports. Everything is kept in a temporary folder, and nothing leaves the machine.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import requests

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.standins.mastodon_duel import FIGHTERS, PEOPLE, SETTINGS, Duel, OverHttp
from tests.support.process import Bot, free_port, is_listening, wait_until

NO_REDIRECT = "urn:ietf:wg:oauth:2.0:oob"


@contextmanager
def snac_server(snac, folder):
    """Yields its address, and the password of each account."""
    port = free_port()

    def run(*arguments, answers=""):
        return subprocess.run(
            [snac, *arguments], input=answers, capture_output=True, text=True, check=True
        ).stdout

    run("init", folder, answers=f"127.0.0.1\n{port}\n127.0.0.1:{port}\n\n\n")
    config = folder / "server.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"protocol": "http", "num_threads": 16}))
    passwords = {
        handle: run("adduser", folder, handle).partition("password is ")[2].split()[0]
        for handle in ("bot", *PEOPLE)
    }
    with (folder.parent / "snac.log").open("w") as log:
        server = subprocess.Popen([snac, "httpd", folder], stdout=log, stderr=log, env={"NO_PROXY": "*"})
    try:
        wait_until(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}", passwords
    finally:
        server.terminate()
        server.wait()


def log_in(url, handle, password):
    """Returns an access token."""
    with requests.Session() as session:
        session.trust_env = False

        def post(path, **fields):
            response = session.post(url + path, data=fields, timeout=30, allow_redirects=False)
            session.close()  # snac2 hangs up after each answer, unannounced
            response.raise_for_status()
            return response

        app = post("/api/v1/apps", client_name="duel", redirect_uris=NO_REDIRECT, scopes="read write").json()
        code = post(
            "/oauth/x-snac-login", login=handle, passwd=password, redir=NO_REDIRECT, cid=app["client_id"]
        ).text
        client = {name: app[name] for name in ("client_id", "client_secret")}
        grant = {"grant_type": "authorization_code", "code": code.strip(), "redirect_uri": NO_REDIRECT}
        return post("/oauth/token", **client, **grant).json()["access_token"]


def play(snac, folder):
    with snac_server(snac, folder / "snac") as (url, passwords):
        tokens = {handle: log_in(url, handle, password) for handle, password in passwords.items()}
        account = {"MASTODON_BASE_URL": url, "MASTODON_ACCESS_TOKEN": tokens["bot"]}
        with Bot(folder / "bot", account, SETTINGS.format(0), FIGHTERS) as bot:
            duel = Duel(
                OverHttp(url, tokens), bot.start(), show=lambda line: print(line, end="\n\n", flush=True)
            )

            def restart(turn, name, die):
                if (turn, name) == (2, "하린"):
                    print("-- the worker restarts --\n")
                    bot.stop()
                    bot.start()
                    assert duel.roll(name) == die, "the restart changed a die"

            duel.play(restart)
            duel.check()
    print(f"The duel came out as the rules say: {duel.hp}, in {len(duel.posts)} public posts.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--snac", default="snac", help="the program, if it is not on the PATH")
    if not (snac := shutil.which(parser.parse_args().snac)):
        parser.error("snac was not found. On Debian 12: apt-get install -t bookworm-backports snac2")
    with tempfile.TemporaryDirectory() as folder:
        play(snac, Path(folder))


if __name__ == "__main__":
    main()
