"""Two players who fight a whole duel on any server with Mastodon's API, and keep their own score."""

import re
import time
from contextlib import closing

import requests

from tests.support.club import HEADER, ROSTER

HANDLES = {"하린": "harin", "도윤": "doyun"}
PEOPLE = ("gm", *HANDLES.values())
FIGHTERS = "\n".join([HEADER, *(row for row in ROSTER if row.partition(",")[0] in HANDLES)])
SETTINGS = 'operators = ["gm"]\n[worker]\npoll_seconds = 1\n[duel]\nreaction_seconds = {}\n'


class OnStandIn:
    def __init__(self, server):
        self._server = server
        for handle in PEOPLE:
            server.user(handle)

    def say(self, handle, text, visibility, parent):
        self._server.mention(handle, text, visibility, parent=parent)

    def heard(self):
        return {post.id: post.text for post in self._server.bot_posts if not post.direct}


class OverHttp:
    """`tokens` has an access token for each of PEOPLE."""

    def __init__(self, url, tokens):
        self._url, self._tokens, self._heard = url, tokens, {}

    def say(self, handle, text, visibility, parent):
        body = {"status": f"@bot {text}", "visibility": visibility, "in_reply_to_id": parent}
        self._call(handle, "POST", "/api/v1/statuses", data=body)

    def heard(self):
        """Only what the fighters were notified of: a post that reaches neither does not count."""
        time.sleep(0.1)  # small servers are easily kept busy by being asked
        for handle in HANDLES.values():
            for item in reversed(self._call(handle, "GET", "/api/v1/notifications?limit=3")):
                if (status := item.get("status")) and status["visibility"] in ("public", "unlisted"):
                    lines = re.sub("<br ?/?>|</p>", "\n", status["content"])
                    self._heard[status["id"]] = re.sub("<[^>]*>", "", lines)
        return self._heard

    def _call(self, handle, method, path, **options):
        with closing(requests.Session()) as session:
            session.trust_env = False  # loopback needs no proxy
            headers = {"Authorization": f"Bearer {self._tokens[handle]}"}
            response = session.request(method, self._url + path, headers=headers, timeout=30, **options)
        response.raise_for_status()
        return response.json()


class Duel:
    """Both have strength 5, judgement 3 and accuracy 2, and always attack or defend, so neither can fall."""

    def __init__(self, people, bot, show=lambda line: None):
        self._people, self._bot, self._show = people, bot, show
        self.posts = {}  # the bot's public ones that have been waited for, by id
        self.hp = dict.fromkeys(HANDLES, 200)

    def play(self, after_roll=lambda turn, name, die: None):
        self._say("gm", "[전투/하린/도윤]", "direct")
        self._expect(r"\[선공\]\s*$")
        self.move("하린", "(검을 뽑는다.)\n\n[선공]", "준비를")
        attacker = self.move("도윤", "기다렸어. [선공]", r"다음: (\w+) \[D50\]")[1]
        (defender,) = set(HANDLES) - {attacker}
        for turn in (1, 2, 3):
            ending = "최종 체력" if turn == 3 else rf"다음: {defender} \[D50\]"
            totals = []
            for name, word, answer in ((attacker, "공격", f"다음: {defender}"), (defender, "방어", ending)):
                die = self.roll(name)
                after_roll(turn, name, die)
                self.move(name, f"간다. [{word}]", answer)
                totals.append(25 + die + (10 if die >= 42 else 0))
            self.hp[defender] -= max(0, totals[0] - totals[1])
            attacker, defender = defender, attacker

    def check(self):
        """The bot's state must agree with the players' own sums, and it must have said nothing twice."""
        state = self._bot.state()
        (battle,) = state["battles"]
        assert battle["ended"]
        assert {name: state["characters"][name]["hp"] for name in self.hp} == self.hp
        if len(set(self.hp.values())) == 2:
            assert battle["winner"] == max(self.hp, key=self.hp.get)
        assert self._people.heard() == self.posts

    def roll(self, name):
        return int(self.move(name, "[D50]", r"D50 → (\d+)")[1])

    def move(self, name, text, answer):
        self._say(HANDLES[name], text, "unlisted", next(reversed(self.posts)))
        return self._expect(answer)

    def _say(self, handle, text, visibility, parent=None):
        self._show(f"{handle}: {text}")
        self._people.say(handle, text, visibility, parent)

    def _expect(self, pattern):
        def arrived():
            match = None
            for post_id, text in self._people.heard().items():
                if post_id not in self.posts:
                    assert text not in self.posts.values() or "D50 →" in text, f"posted twice: {text}"
                    self.posts[post_id] = text
                    self._show(f"bot: {text.strip()}")
                    match = match or re.search(pattern, text)
            return match

        return self._bot.wait_until(arrived)
