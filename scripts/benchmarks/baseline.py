"""The bot to compare with: it streams, rolls and posts with bare Mastodon.py, and stores nothing."""

import os
import random

from mastodon import CallbackStreamListener, Mastodon

client = Mastodon(
    api_base_url=os.environ["MASTODON_BASE_URL"], access_token=os.environ["MASTODON_ACCESS_TOKEN"]
)


def answer(notification):
    if notification.type == "mention" and "[D50]" in notification.status.content:
        text = f"@{notification.account.acct} 1D50 → {random.randint(1, 50)}"
        client.status_post(text, in_reply_to_id=notification.status.id, visibility="unlisted")


client.stream_user(CallbackStreamListener(notification_handler=answer))
