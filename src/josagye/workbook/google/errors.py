"""What goes wrong with Google, each with its cure. No message quotes a key, an address or Google's answer."""

from josagye.errors import UserError
from josagye.workbook.limits import FILE_LIMITS

_LONGEST_WAIT = 900.0


class SheetError(UserError):
    """Either Passing or NeedsMending. Neither says anything about what the sheet holds."""

    first_wait = 60.0

    def wait(self, failures: int) -> float:
        """Seconds to leave Google alone after so many failures in a row, this one included."""
        return min(self.first_wait * 2.0 ** min(max(failures - 1, 0), 10), _LONGEST_WAIT)


class Passing(SheetError):
    """Likely to end by itself."""


class NeedsMending(SheetError):
    """Lasts until staff do what the message says."""


class Unreachable(Passing):
    first_wait = 15.0

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause}. 대개 잠시 뒤에 풀립니다. 계속되면 봇이 있는 곳의 인터넷 연결을 확인해 주세요."
        )


class OverQuota(Passing):
    def __init__(self, retry_after: float = 0) -> None:
        super().__init__(
            "구글의 분당 요청 한도를 넘었습니다. 대개 1분 뒤에 풀립니다. "
            "자주 그러면 시트를 읽는 간격을 늘리거나, 다른 봇과 서비스 계정을 따로 써 주세요."
        )
        self.first_wait = max(self.first_wait, retry_after)  # the allowance returns each minute


class WrongLink(NeedsMending):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause}. 시트를 열고 주소창의 https://docs.google.com/spreadsheets/d/… 주소를 "
            "통째로 복사해 주세요."
        )


class NoSuchSheet(WrongLink):
    def __init__(self) -> None:
        super().__init__("그 주소에 시트가 없습니다. 지워졌거나 주소가 잘렸을 수 있습니다")


class NotShared(NeedsMending):
    def __init__(self, email: str = "") -> None:
        cure = (
            f"시트의 '공유'에서 {email} 계정을 편집자로 추가해 주세요."
            if email
            else "시트의 '공유'에서 일반 액세스를 '링크가 있는 모든 사용자'(뷰어)로 바꾸거나, "
            "GOOGLE_SERVICE_ACCOUNT에 서비스 계정 키를 넣고 그 계정에 공유해 주세요."
        )
        super().__init__(f"{self._cause()} {cure}")

    def _cause(self) -> str:
        return "시트가 봇에게 공유되어 있지 않습니다."


class SignInPage(NotShared):
    def _cause(self) -> str:
        return "구글이 시트 대신 로그인 화면을 보냈습니다."


class ReadOnly(NeedsMending):
    def __init__(self, email: str) -> None:
        super().__init__(
            "시트를 읽을 수는 있지만 봇의 탭에 쓸 수 없습니다. "
            f"시트의 '공유'에서 {email} 계정을 편집자로 바꾸고, 봇의 탭에 보호가 걸려 있다면 풀어 주세요."
        )


class ApiDisabled(NeedsMending):
    def __init__(self) -> None:
        super().__init__(
            "서비스 계정의 프로젝트에서 Google Sheets API가 꺼져 있습니다. "
            "https://console.cloud.google.com/apis/library/sheets.googleapis.com 에서 그 프로젝트를 고르고 "
            "'사용'을 눌러 주세요. 켜지기까지 몇 분 걸릴 수 있습니다."
        )


class Unconverted(NeedsMending):
    def __init__(self) -> None:
        super().__init__(
            "구글 시트가 아니라 드라이브에 올린 파일입니다. 그 파일을 열어 "
            "'파일 > Google Sheets로 저장'을 누르고, 새로 열린 시트의 주소를 써 주세요."
        )


class BadKey(NeedsMending):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"{cause}. Google Cloud 콘솔의 '서비스 계정 > 키'에서 JSON 키를 받아, "
            "josagye init에서 그 파일을 넣거나, 그 경로나 내용 전체를 GOOGLE_SERVICE_ACCOUNT에 넣어 주세요."
        )
        self.cause = cause


class WrongClock(NeedsMending):
    def __init__(self) -> None:
        super().__init__("봇이 도는 컴퓨터의 시계가 틀려 구글이 인증을 거절했습니다. 시계를 맞춰 주세요.")


class TooLarge(NeedsMending):
    def __init__(self) -> None:
        super().__init__(f"시트가 너무 커서 읽을 수 없습니다. {FILE_LIMITS.how_to_shrink}")
