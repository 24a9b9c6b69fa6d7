BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE die (
	seq INTEGER NOT NULL, 
	game VARCHAR NOT NULL, 
	move VARCHAR NOT NULL, 
	sides INTEGER NOT NULL, 
	face INTEGER NOT NULL, 
	post_id VARCHAR NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	PRIMARY KEY (seq)
);
INSERT INTO "die" VALUES(1,'fight-1','1/c1/공격/1',6,3,'p8','2dd3939cc7df8c2d4a2b1bb619a73591');
CREATE TABLE inbox (
	seq INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	feed VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	body VARCHAR NOT NULL, 
	handled BOOLEAN NOT NULL, 
	thread VARCHAR, 
	game VARCHAR, 
	PRIMARY KEY (seq), 
	UNIQUE (id)
);
INSERT INTO "inbox" VALUES(1,'local-64ed890182e7476c81215ea8dbcc15ec','local','2027-01-04 12:00:00.000000','{"id": "local-64ed890182e7476c81215ea8dbcc15ec", "author": {"id": "local", "handle": "local", "host": ""}, "at": "2027-01-04 21:00:00+09:00", "text": "[시트가져오기]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "{\"snapshot\":{\"format\":1,\"tabs\":[{\"source\":\"운영.xlsx\",\"name\":\"명단\",\"damage\":\"\",\"rows\":[[1,[[1,\"이름\"],[2,\"아이디\"],[3,\"진영\"],[4,\"힘\"],[5,\"소지금\"],[6,\"소지품\"]]],[2,[[1,\"하린\"],[2,\"harin\"],[3,\"토벌대\"],[4,\"5\"],[5,\"20\"],[6,\"물약\"]]],[3,[[1,\"서아\"],[2,\"seoa\"],[3,\"토벌대\"],[4,\"4\"],[5,\"20\"]]],[4,[[1,\"도윤\"],[2,\"doyun\"],[3,\"토벌대\"],[4,\"3\"],[5,\"20\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"스탯\",\"damage\":\"\",\"rows\":[[1,[[1,\"스탯\"],[2,\"기본\"],[3,\"최대\"],[4,\"공개\"]]],[2,[[1,\"체력\"],[3,\"30\"],[4,\"공개\"]]],[3,[[1,\"이성\"],[2,\"50\"],[3,\"100\"],[4,\"본인\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"상점\",\"damage\":\"\",\"rows\":[[1,[[1,\"아이템명\"],[2,\"가격\"],[3,\"효과\"],[4,\"대상\"],[5,\"재고\"]]],[2,[[1,\"물약\"],[2,\"8\"],[3,\"대상.체력: 10\"],[4,\"아군\"],[5,\"2\"]]],[3,[[1,\"열쇠\"],[2,\"비매품\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"키워드\",\"damage\":\"\",\"rows\":[[1,[[1,\"키워드\"],[2,\"답변\"],[3,\"효과\"],[4,\"하루 횟수\"]]],[2,[[1,\"출석\"],[2,\"어서 오세요.\"],[3,\"소지금: 5\"],[4,\"1\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"진입\",\"damage\":\"\",\"rows\":[[1,[[1,\"장소명\"],[2,\"진입 시 문구\"],[3,\"현재 진입 가능\"]]],[2,[[1,\"창고\"],[2,\"[상자]가 있습니다.\"],[3,\"O\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"조사\",\"damage\":\"\",\"rows\":[[1,[[1,\"장소명\"],[2,\"조사 포인트\"],[3,\"조사 시 문구\"],[4,\"획득 아이템\"],[5,\"조건\"],[6,\"효과\"],[7,\"선착순\"]]],[2,[[1,\"창고\"],[2,\"상자\"],[3,\"열쇠가 있습니다.\"],[4,\"열쇠\"],[6,\"이성: -3\"],[7,\"1\"]]],[3,[[1,\"창고\"],[2,\"상자\"],[3,\"비어 있습니다.\"],[5,\"그 외\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"예약\",\"damage\":\"\",\"rows\":[[1,[[1,\"날짜\"],[2,\"시간\"],[3,\"문구\"]]],[2,[[1,\"2027-01-04\"],[2,\"21:01\"],[3,\"레이드가 한창입니다.\"]]],[3,[[1,\"2027-01-04\"],[2,\"21:10\"],[3,\"곧 문을 닫습니다.\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"전투\",\"damage\":\"\",\"rows\":[[1,[[1,\"전투\"],[2,\"진행\"],[3,\"제한 시간\"],[4,\"기본 행동\"],[5,\"승리 효과\"]]],[2,[[1,\"레이드\"],[2,\"동시\"],[3,\"20\"],[4,\"공격\"],[5,\"소지금: 30\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"행동\",\"damage\":\"\",\"rows\":[[1,[[1,\"행동\"],[2,\"대상\"],[3,\"효과\"],[4,\"사용자\"]]],[2,[[1,\"공격\"],[2,\"적\"],[3,\"피해(대상, 힘 + 1D6)\"]]],[3,[[1,\"독침\"],[2,\"적\"],[3,\"부여(대상, 독)\"]]],[4,[[1,\"불꽃\"],[2,\"적 전원\"],[3,\"피해(대상, 4)\"],[4,\"적\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"상태이상\",\"damage\":\"\",\"rows\":[[1,[[1,\"상태이상\"],[2,\"지속\"],[3,\"라운드 끝\"]]],[2,[[1,\"독\"],[2,\"3\"],[3,\"피해(자신, 2)\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"적\",\"damage\":\"\",\"rows\":[[1,[[1,\"적\"],[2,\"체력\"]]],[2,[[1,\"용\"],[2,\"40\"]]]]},{\"source\":\"운영.xlsx\",\"name\":\"패턴\",\"damage\":\"\",\"rows\":[[1,[[1,\"적\"],[2,\"행동\"]]],[2,[[1,\"용\"],[2,\"불꽃\"]]]]}]},\"imported_on\":\"2027-01-04\",\"games\":[],\"pictures\":{}}", "author_posts": null, "reason": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(2,'p1','mentions','2027-01-04 12:00:01.000000','{"id": "p1", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 21:00:01+09:00", "text": "[출석]", "reach": "public", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 1, "reason": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(3,'p3','mentions','2027-01-04 12:00:02.000000','{"id": "p3", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 21:00:02+09:00", "text": "[구매/물약]", "reach": "public", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 2, "reason": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(4,'d1','mentions','2027-01-04 12:00:03.000000','{"id": "d1", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 21:00:03+09:00", "text": "[진입/창고]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 2, "reason": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(5,'d3','mentions','2027-01-04 12:00:04.000000','{"id": "d3", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 21:00:04+09:00", "text": "[상자]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 2, "reason": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(6,'d5','mentions','2027-01-04 12:00:05.000000','{"id": "d5", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 21:00:05+09:00", "text": "[지급/도윤/소지금/100]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 0, "reason": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(7,'d7','mentions','2027-01-04 12:00:06.000000','{"id": "d7", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 21:00:06+09:00", "text": "[전투시작/레이드/하린, 서아/용]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 0, "reason": ""}',1,NULL,'fight-1');
INSERT INTO "inbox" VALUES(8,'p7','mentions','2027-01-04 12:00:07.000000','{"id": "p7", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-04 21:00:07+09:00", "text": "[공격]", "reach": "public", "parent": "p6", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 1, "reason": ""}',1,'fight-1','fight-1');
INSERT INTO "inbox" VALUES(9,'p8','mentions','2027-01-04 12:00:08.000000','{"id": "p8", "author": {"id": "seoa", "handle": "seoa", "host": ""}, "at": "2027-01-04 21:00:08+09:00", "text": "[독침]", "reach": "public", "parent": "p6", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 1, "reason": ""}',1,'fight-1','fight-1');
INSERT INTO "inbox" VALUES(10,'p10','mentions','2027-01-04 12:00:09.000000','{"id": "p10", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-04 21:00:09+09:00", "text": "[사용/물약/서아]", "reach": "public", "parent": "p9", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "", "author_posts": 2, "reason": ""}',1,'fight-1','fight-1');
CREATE TABLE journal (
	seq INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor VARCHAR NOT NULL, 
	by_operator BOOLEAN NOT NULL, 
	command VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	touched VARCHAR NOT NULL, 
	changes JSON, 
	PRIMARY KEY (seq)
);
INSERT INTO "journal" VALUES(1,'2027-01-04 12:00:00.000000','local',1,'[시트가져오기]','',' known_rows:조사/창고/상자 posting:1 from_sheet:c3 from_sheet:c2 from_sheet:c1 imported:c3 character:c3 imported:c2 character:c2 imported:c1 character:c1 workbook:only ','[{"kind": "known_rows", "key": "\uc870\uc0ac/\ucc3d\uace0/\uc0c1\uc790", "version": 1, "before": null, "after": [{"id": 1, "position": 0, "text": "\uc5f4\uc1e0\uac00\uc788\uc2b5\ub2c8\ub2e4.", "effects": "\uc5f4\uc1e0:1;\uc774\uc131:-3", "condition": ""}]}, {"kind": "posting", "key": "1", "version": 1, "before": null, "after": {"number": 1, "at": "2027-01-04T21:00:00+09:00", "cause": "[\uc2dc\ud2b8\uac00\uc838\uc624\uae30]", "by": null, "despite_games": true, "undone": false, "original": null, "undoes": false, "game_records": []}}, {"kind": "from_sheet", "key": "c3", "version": 1, "before": null, "after": {"money": 20, "stats": {"\ud798": 3}, "items": {}, "texts": {}, "skills": [], "starting": {}}}, {"kind": "from_sheet", "key": "c2", "version": 1, "before": null, "after": {"money": 20, "stats": {"\ud798": 4}, "items": {}, "texts": {}, "skills": [], "starting": {}}}, {"kind": "from_sheet", "key": "c1", "version": 1, "before": null, "after": {"money": 20, "stats": {"\ud798": 5}, "items": {"\ubb3c\uc57d": {"name": "\ubb3c\uc57d", "count": 1}}, "texts": {}, "skills": [], "starting": {}}}, {"kind": "imported", "key": "c3", "version": 1, "before": null, "after": {"name": "\ub3c4\uc724", "handle": "doyun", "faction": "\ud1a0\ubc8c\ub300"}}, {"kind": "character", "key": "c3", "version": 2, "before": null, "after": {"id": "c3", "name": "\ub3c4\uc724", "handle": "doyun", "faction": "\ud1a0\ubc8c\ub300", "nickname": null, "leader": false, "position": 2, "retired": false, "attributes": {}}}, {"kind": "imported", "key": "c2", "version": 1, "before": null, "after": {"name": "\uc11c\uc544", "handle": "seoa", "faction": "\ud1a0\ubc8c\ub300"}}, {"kind": "character", "key": "c2", "version": 2, "before": null, "after": {"id": "c2", "name": "\uc11c\uc544", "handle": "seoa", "faction": "\ud1a0\ubc8c\ub300", "nickname": null, "leader": false, "position": 1, "retired": false, "attributes": {}}}, {"kind": "imported", "key": "c1", "version": 1, "before": null, "after": {"name": "\ud558\ub9b0", "handle": "harin", "faction": "\ud1a0\ubc8c\ub300"}}, {"kind": "character", "key": "c1", "version": 2, "before": null, "after": {"id": "c1", "name": "\ud558\ub9b0", "handle": "harin", "faction": "\ud1a0\ubc8c\ub300", "nickname": null, "leader": false, "position": 0, "retired": false, "attributes": {}}}, {"kind": "workbook", "key": "only", "version": 1, "before": null, "after": 1}]');
INSERT INTO "journal" VALUES(2,'2027-01-04 12:00:01.000000','doyun',0,'[출석]','',' act:1 posting:2 ','null');
INSERT INTO "journal" VALUES(3,'2027-01-04 12:00:02.000000','doyun',0,'[구매/물약]','',' act:2 posting:3 ','null');
INSERT INTO "journal" VALUES(4,'2027-01-04 12:00:03.000000','doyun',0,'[진입/창고]','',' act:3 posting:4 ','null');
INSERT INTO "journal" VALUES(5,'2027-01-04 12:00:04.000000','doyun',0,'[조사/상자]','',' act:4 posting:5 ','null');
INSERT INTO "journal" VALUES(6,'2027-01-04 12:00:05.000000','gm',1,'[지급/도윤/소지금/100]','',' posting:6 ','[{"kind": "posting", "key": "6", "version": 1, "before": null, "after": {"number": 6, "at": "2027-01-04T21:00:05+09:00", "cause": "[\uc9c0\uae09/\ub3c4\uc724/\uc18c\uc9c0\uae08/100]", "by": null, "despite_games": false, "undone": false, "original": null, "undoes": false, "game_records": []}}]');
INSERT INTO "journal" VALUES(7,'2027-01-04 12:00:06.000000','gm',1,'[전투시작/레이드/하린, 서아/용]','',' fight:fight-1 ','[{"kind": "fight", "key": "fight-1", "version": 1, "before": null, "after": {"id": "fight-1", "day": "2027-01-04", "opened_at": "2027-01-04T21:00:06+09:00", "opening": {"version": 1, "kind": "\ub808\uc774\ub4dc", "named": [[{"name": "\ud558\ub9b0", "character": "c1"}, {"name": "\uc11c\uc544", "character": "c2"}], [{"name": "\uc6a9", "character": null}]], "joined": null, "by_challenge": false, "called_off": false, "battle": null, "scene": null, "awaited": []}, "state": {"version": 1, "kind": "\ub808\uc774\ub4dc", "named": [[{"name": "\ud558\ub9b0", "character": "c1"}, {"name": "\uc11c\uc544", "character": "c2"}], [{"name": "\uc6a9", "character": null}]], "joined": null, "by_challenge": false, "called_off": false, "battle": null, "scene": null, "awaited": []}, "moves": [], "ended": false}}]');
INSERT INTO "journal" VALUES(8,'2027-01-04 12:00:06.000000','clock',0,'전투 시작','',' fight:fight-1 ','null');
INSERT INTO "journal" VALUES(9,'2027-01-04 12:00:07.000000','harin',0,'[공격]','',' fight:fight-1 ','null');
INSERT INTO "journal" VALUES(10,'2027-01-04 12:00:08.000000','seoa',0,'[독침]','',' fight:fight-1 ','null');
INSERT INTO "journal" VALUES(11,'2027-01-04 12:00:09.000000','harin',0,'[사용/물약/서아]','',' fight:fight-1 ','null');
CREATE TABLE ledger (
	number INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	owner VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	change BIGINT NOT NULL, 
	"before" JSON, 
	"after" JSON, 
	PRIMARY KEY (number, line)
);
INSERT INTO "ledger" VALUES(1,0,'c1','stat','힘',5,'null',5);
INSERT INTO "ledger" VALUES(1,1,'c1','money','소지금',20,'null',20);
INSERT INTO "ledger" VALUES(1,2,'c1','item','물약',1,0,1);
INSERT INTO "ledger" VALUES(1,3,'c2','stat','힘',4,'null',4);
INSERT INTO "ledger" VALUES(1,4,'c2','money','소지금',20,'null',20);
INSERT INTO "ledger" VALUES(1,5,'c3','stat','힘',3,'null',3);
INSERT INTO "ledger" VALUES(1,6,'c3','money','소지금',20,'null',20);
INSERT INTO "ledger" VALUES(2,0,'c3','use','키워드/출석|2027-01-04',1,0,1);
INSERT INTO "ledger" VALUES(2,1,'c3','money','소지금',5,20,25);
INSERT INTO "ledger" VALUES(3,0,'','use','재고/물약|',1,0,1);
INSERT INTO "ledger" VALUES(3,1,'c3','money','소지금',-8,25,17);
INSERT INTO "ledger" VALUES(3,2,'c3','item','물약',1,0,1);
INSERT INTO "ledger" VALUES(4,0,'c3','place','장소',0,'null','"\ucc3d\uace0"');
INSERT INTO "ledger" VALUES(5,0,'','use','행/1|',1,0,1);
INSERT INTO "ledger" VALUES(5,1,'c3','item','열쇠',1,0,1);
INSERT INTO "ledger" VALUES(5,2,'c3','stat','이성',-3,'null',47);
INSERT INTO "ledger" VALUES(6,0,'c3','money','소지금',100,17,117);
CREATE TABLE outbox (
	seq INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	part_of INTEGER, 
	created_at DATETIME NOT NULL, 
	cause VARCHAR, 
	lane VARCHAR NOT NULL, 
	priority INTEGER NOT NULL, 
	visibility VARCHAR NOT NULL, 
	recipients JSON NOT NULL, 
	reply_to VARCHAR, 
	follows BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	picture JSON, 
	courtesy BOOLEAN NOT NULL, 
	refused BOOLEAN NOT NULL, 
	thread VARCHAR, 
	game VARCHAR, 
	die VARCHAR, 
	cue VARCHAR, 
	status VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	tried_at DATETIME, 
	next_try DATETIME, 
	problem VARCHAR, 
	post_id VARCHAR, 
	url VARCHAR, 
	posted_at DATETIME, asker VARCHAR, expires_at DATETIME, narrator VARCHAR, warning VARCHAR, favourite VARCHAR, 
	PRIMARY KEY (seq), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'2106a67b4f1f44ccb2a873e7ca9d8ccd',NULL,'2027-01-04 12:00:00.000000','local-64ed890182e7476c81215ea8dbcc15ec','dm:local',0,'direct','[{"id": "local", "handle": "local", "host": ""}]','local-64ed890182e7476c81215ea8dbcc15ec',0,'운영 시트 1판을 적용했습니다.
명단 3명을 읽었습니다. 새 캐릭터 3명: 하린, 서아, 도윤
(기록 1번)','null',0,0,NULL,NULL,NULL,NULL,'local',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(2,'717e8a24f8eb49e48a44a9309d699552',NULL,'2027-01-04 12:00:01.000000','p1','casual:doyun',1,'unlisted','[{"id": "doyun", "handle": "doyun", "host": ""}]','p1',0,'어서 오세요.
소지금 +5 (현재 25코인)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:01.000000','2027-01-04 12:00:01.000000',NULL,'p2','https://rehearsal.invalid/posts/p2','2027-01-04 12:00:01.000000','doyun',NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(3,'9b6242e48cb94a01b2bb68f51b9c1f87',NULL,'2027-01-04 12:00:02.000000','p3','casual:doyun',1,'unlisted','[{"id": "doyun", "handle": "doyun", "host": ""}]','p3',0,'물약 1개를 구매했습니다.
소지금 -8 (현재 17코인), 물약 +1 (현재 1개)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:02.000000','2027-01-04 12:00:02.000000',NULL,'p4','https://rehearsal.invalid/posts/p4','2027-01-04 12:00:02.000000','doyun',NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(4,'7e6962aa18014db389b32d375962bcf1',NULL,'2027-01-04 12:00:03.000000','d1','casual:dm:doyun',1,'direct','[{"id": "doyun", "handle": "doyun", "host": ""}]','d1',0,'〈창고〉
[상자]가 있습니다.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:03.000000','2027-01-04 12:00:03.000000',NULL,'d2','https://rehearsal.invalid/posts/d2','2027-01-04 12:00:03.000000','doyun',NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(5,'7a9c6da51f9b426494725f0d773a25aa',NULL,'2027-01-04 12:00:04.000000','d3','casual:dm:doyun',1,'direct','[{"id": "doyun", "handle": "doyun", "host": ""}]','d3',0,'열쇠가 있습니다.
열쇠 +1 (현재 1개), 이성 -3 (현재 47)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:04.000000','2027-01-04 12:00:04.000000',NULL,'d4','https://rehearsal.invalid/posts/d4','2027-01-04 12:00:04.000000','doyun',NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(6,'aa908c0517ed4579bf4d539e28470c58',NULL,'2027-01-04 12:00:05.000000','d5','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d5',0,'도윤 소지금 +100 (현재 117코인)
거래 6번입니다. 취소: [거래취소/6]
(기록 6번)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:05.000000','2027-01-04 12:00:05.000000',NULL,'d6','https://rehearsal.invalid/posts/d6','2027-01-04 12:00:05.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(7,'4b6197e7db204072987802c49e080847',NULL,'2027-01-04 12:00:06.000000','d7','fight-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "seoa", "handle": "seoa", "host": ""}]',NULL,1,'[레이드]
하린, 서아 대 용. 전투를 시작합니다.
봉인 2dd3939cc7df8c2d4a2b1bb619a73591','null',0,0,'fight-1','fight-1',NULL,'game#fight-1#1','sent',1,'2027-01-04 12:00:06.000000','2027-01-04 12:00:06.000000',NULL,'p5','https://rehearsal.invalid/posts/p5','2027-01-04 12:00:06.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(8,'a986208ef3a9495f8e76198bc211f94f',NULL,'2027-01-04 12:00:06.000000','d7','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d7',0,'레이드 전투를 열었습니다: fight-1
(기록 7번)','null',0,0,NULL,'fight-1',NULL,NULL,'sent',1,'2027-01-04 12:00:06.000000','2027-01-04 12:00:06.000000',NULL,'d8','https://rehearsal.invalid/posts/d8','2027-01-04 12:00:06.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(9,'dec1e9cea58e46359fea4a789a540888',NULL,'2027-01-04 12:00:06.000000',NULL,'fight-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "seoa", "handle": "seoa", "host": ""}]','p5',0,'[레이드]
― 1라운드 ―
순서: 하린 → 서아 → 용
예고: 용의 불꽃
체력: 하린 30 · 서아 30 / 용 40
다음: 하린, 서아 → [공격] [독침] [사용/아이템] [넘기기] (제한 20분)','null',0,0,'fight-1','fight-1',NULL,'game#fight-1#2','sent',1,'2027-01-04 12:00:06.000000','2027-01-04 12:00:06.000000',NULL,'p6','https://rehearsal.invalid/posts/p6','2027-01-04 12:00:06.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(10,'abd42ca4d3bf49ce9cba3872b7ec2fea',NULL,'2027-01-04 12:00:07.000000','p7','favourites',3,'public','[]',NULL,0,'','null',1,0,NULL,NULL,NULL,NULL,'sent',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2027-01-04 12:15:07.000000',NULL,NULL,'p7');
INSERT INTO "outbox" VALUES(11,'1f73d1ccdfa140209377103ce6bb90be',NULL,'2027-01-04 12:00:08.000000','p8','fight-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "seoa", "handle": "seoa", "host": ""}]','p8',0,'[레이드 · 1라운드]
▸ 하린의 공격 → 용
피해 힘(5) + 1D6(3) = 8 → 용 체력 -8 (현재 32)
▸ 서아의 독침 → 용
용에게 독 (3라운드)
▸ 용의 불꽃 → 하린, 서아
하린 체력 -4 (현재 26)
서아 체력 -4 (현재 26)
용의 독: 용 체력 -2 (현재 30)
― 2라운드 ―
예고: 용의 불꽃
체력: 하린 26 · 서아 26 / 용 30 독
다음: 하린, 서아 → [공격] [독침] [사용/아이템] [넘기기] (제한 20분)','null',0,0,'fight-1','fight-1',NULL,'game#fight-1#3','sent',1,'2027-01-04 12:00:08.000000','2027-01-04 12:00:08.000000',NULL,'p9','https://rehearsal.invalid/posts/p9','2027-01-04 12:00:08.000000',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(12,'392c779ffe6543619806953e12466892',NULL,'2027-01-04 12:00:09.000000','p10','favourites',3,'public','[]',NULL,0,'','null',1,0,NULL,NULL,NULL,NULL,'sent',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2027-01-04 12:15:09.000000',NULL,NULL,'p10');
INSERT INTO "outbox" VALUES(13,'39ca97f24ca44d24a18df2c9fd31f879',NULL,'2027-01-04 12:01:00.000000',NULL,'schedule',2,'unlisted','[]',NULL,0,'레이드가 한창입니다.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:01:00.000000','2027-01-04 12:01:00.000000',NULL,'p11','https://rehearsal.invalid/posts/p11','2027-01-04 12:01:00.000000',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE picture (
	digest VARCHAR NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE record (
	kind VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	live BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (kind, "key")
);
INSERT INTO "record" VALUES('home','only',1,1,'{"account":"josagye@rehearsal.invalid","first_start":"2027-01-04T21:00:00+09:00"}');
INSERT INTO "record" VALUES('known_rows','조사/창고/상자',1,1,'[{"id":1,"position":0,"text":"열쇠가있습니다.","effects":"열쇠:1;이성:-3","condition":""}]');
INSERT INTO "record" VALUES('counter','known_rows',1,1,'1');
INSERT INTO "record" VALUES('schedule_progress','only',1,1,'{"version":1,"taken_to":"2027-01-04T12:01:00Z"}');
INSERT INTO "record" VALUES('posting','1',0,1,'{"number":1,"at":"2027-01-04T21:00:00+09:00","cause":"[시트가져오기]","by":null,"despite_games":true,"undone":false,"original":null,"undoes":false,"game_records":[]}');
INSERT INTO "record" VALUES('counter','posting',1,1,'6');
INSERT INTO "record" VALUES('from_sheet','c3',1,1,'{"money":20,"stats":{"힘":3},"items":{},"texts":{},"skills":[],"starting":{}}');
INSERT INTO "record" VALUES('from_sheet','c2',1,1,'{"money":20,"stats":{"힘":4},"items":{},"texts":{},"skills":[],"starting":{}}');
INSERT INTO "record" VALUES('from_sheet','c1',1,1,'{"money":20,"stats":{"힘":5},"items":{"물약":{"name":"물약","count":1}},"texts":{},"skills":[],"starting":{}}');
INSERT INTO "record" VALUES('holding','c3',1,1,'{"money":117,"stats":{"힘":3,"이성":47},"items":{"물약":{"name":"물약","count":1},"열쇠":{"name":"열쇠","count":1}},"worn":{},"statuses":{},"place":"창고"}');
INSERT INTO "record" VALUES('holding','c2',1,1,'{"money":20,"stats":{"힘":4},"items":{},"worn":{},"statuses":{},"place":null}');
INSERT INTO "record" VALUES('holding','c1',1,1,'{"money":20,"stats":{"힘":5},"items":{"물약":{"name":"물약","count":1}},"worn":{},"statuses":{},"place":null}');
INSERT INTO "record" VALUES('imported','c3',0,1,'{"name":"도윤","handle":"doyun","faction":"토벌대"}');
INSERT INTO "record" VALUES('character','c3',1,2,'{"id":"c3","name":"도윤","handle":"doyun","faction":"토벌대","nickname":null,"leader":false,"position":2,"retired":false,"attributes":{}}');
INSERT INTO "record" VALUES('counter','character',1,1,'3');
INSERT INTO "record" VALUES('imported','c2',0,1,'{"name":"서아","handle":"seoa","faction":"토벌대"}');
INSERT INTO "record" VALUES('character','c2',1,2,'{"id":"c2","name":"서아","handle":"seoa","faction":"토벌대","nickname":null,"leader":false,"position":1,"retired":false,"attributes":{}}');
INSERT INTO "record" VALUES('imported','c1',0,1,'{"name":"하린","handle":"harin","faction":"토벌대"}');
INSERT INTO "record" VALUES('character','c1',1,2,'{"id":"c1","name":"하린","handle":"harin","faction":"토벌대","nickname":null,"leader":false,"position":0,"retired":false,"attributes":{}}');
INSERT INTO "record" VALUES('workbook','only',1,1,'1');
INSERT INTO "record" VALUES('workbook_version','1',1,1,'{"number":1,"digest":"f1dc201734e530934e1d535fd410419419b16a399ea953650101380a3955a8c6"}');
INSERT INTO "record" VALUES('workbook_content','f1dc201734e530934e1d535fd410419419b16a399ea953650101380a3955a8c6',0,1,'{"snapshot":{"format":1,"tabs":[{"source":"운영.xlsx","name":"명단","damage":"","rows":[[1,[[1,"이름"],[2,"아이디"],[3,"진영"],[4,"힘"],[5,"소지금"],[6,"소지품"]]],[2,[[1,"하린"],[2,"harin"],[3,"토벌대"],[4,"5"],[5,"20"],[6,"물약"]]],[3,[[1,"서아"],[2,"seoa"],[3,"토벌대"],[4,"4"],[5,"20"]]],[4,[[1,"도윤"],[2,"doyun"],[3,"토벌대"],[4,"3"],[5,"20"]]]]},{"source":"운영.xlsx","name":"스탯","damage":"","rows":[[1,[[1,"스탯"],[2,"기본"],[3,"최대"],[4,"공개"]]],[2,[[1,"체력"],[3,"30"],[4,"공개"]]],[3,[[1,"이성"],[2,"50"],[3,"100"],[4,"본인"]]]]},{"source":"운영.xlsx","name":"상점","damage":"","rows":[[1,[[1,"아이템명"],[2,"가격"],[3,"효과"],[4,"대상"],[5,"재고"]]],[2,[[1,"물약"],[2,"8"],[3,"대상.체력: 10"],[4,"아군"],[5,"2"]]],[3,[[1,"열쇠"],[2,"비매품"]]]]},{"source":"운영.xlsx","name":"키워드","damage":"","rows":[[1,[[1,"키워드"],[2,"답변"],[3,"효과"],[4,"하루 횟수"]]],[2,[[1,"출석"],[2,"어서 오세요."],[3,"소지금: 5"],[4,"1"]]]]},{"source":"운영.xlsx","name":"진입","damage":"","rows":[[1,[[1,"장소명"],[2,"진입 시 문구"],[3,"현재 진입 가능"]]],[2,[[1,"창고"],[2,"[상자]가 있습니다."],[3,"O"]]]]},{"source":"운영.xlsx","name":"조사","damage":"","rows":[[1,[[1,"장소명"],[2,"조사 포인트"],[3,"조사 시 문구"],[4,"획득 아이템"],[5,"조건"],[6,"효과"],[7,"선착순"]]],[2,[[1,"창고"],[2,"상자"],[3,"열쇠가 있습니다."],[4,"열쇠"],[6,"이성: -3"],[7,"1"]]],[3,[[1,"창고"],[2,"상자"],[3,"비어 있습니다."],[5,"그 외"]]]]},{"source":"운영.xlsx","name":"예약","damage":"","rows":[[1,[[1,"날짜"],[2,"시간"],[3,"문구"]]],[2,[[1,"2027-01-04"],[2,"21:01"],[3,"레이드가 한창입니다."]]],[3,[[1,"2027-01-04"],[2,"21:10"],[3,"곧 문을 닫습니다."]]]]},{"source":"운영.xlsx","name":"전투","damage":"","rows":[[1,[[1,"전투"],[2,"진행"],[3,"제한 시간"],[4,"기본 행동"],[5,"승리 효과"]]],[2,[[1,"레이드"],[2,"동시"],[3,"20"],[4,"공격"],[5,"소지금: 30"]]]]},{"source":"운영.xlsx","name":"행동","damage":"","rows":[[1,[[1,"행동"],[2,"대상"],[3,"효과"],[4,"사용자"]]],[2,[[1,"공격"],[2,"적"],[3,"피해(대상, 힘 + 1D6)"]]],[3,[[1,"독침"],[2,"적"],[3,"부여(대상, 독)"]]],[4,[[1,"불꽃"],[2,"적 전원"],[3,"피해(대상, 4)"],[4,"적"]]]]},{"source":"운영.xlsx","name":"상태이상","damage":"","rows":[[1,[[1,"상태이상"],[2,"지속"],[3,"라운드 끝"]]],[2,[[1,"독"],[2,"3"],[3,"피해(자신, 2)"]]]]},{"source":"운영.xlsx","name":"적","damage":"","rows":[[1,[[1,"적"],[2,"체력"]]],[2,[[1,"용"],[2,"40"]]]]},{"source":"운영.xlsx","name":"패턴","damage":"","rows":[[1,[[1,"적"],[2,"행동"]]],[2,[[1,"용"],[2,"불꽃"]]]]}]},"imported_on":"2027-01-04","games":[],"pictures":{}}');
INSERT INTO "record" VALUES('counter','workbook_version',1,1,'1');
INSERT INTO "record" VALUES('health','only',1,1,'{"at":"2027-01-04T21:02:00+09:00","problem":"","posts_left":null,"quota_resets_at":null}');
INSERT INTO "record" VALUES('feed','mentions',1,1,'{"cursor":"9","read_to":"2027-01-04T21:02:00+09:00"}');
INSERT INTO "record" VALUES('account','gm',1,1,'{"id":"gm","handle":"gm","host":""}');
INSERT INTO "record" VALUES('account','harin',1,1,'{"id":"harin","handle":"harin","host":""}');
INSERT INTO "record" VALUES('account','seoa',1,1,'{"id":"seoa","handle":"seoa","host":""}');
INSERT INTO "record" VALUES('account','doyun',1,1,'{"id":"doyun","handle":"doyun","host":""}');
INSERT INTO "record" VALUES('latest_act','c3',1,1,'"4"');
INSERT INTO "record" VALUES('act','1',0,1,'{"character":"c3","at":"2027-01-04T21:00:01+09:00","command":"[출석]","changes":[{"kind":"posting","key":"2","version":1,"before":null,"after":{"number":2,"at":"2027-01-04T21:00:01+09:00","cause":"[출석]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}}],"undone":false,"previous":null}');
INSERT INTO "record" VALUES('counter','act',1,1,'4');
INSERT INTO "record" VALUES('posting','2',0,1,'{"number":2,"at":"2027-01-04T21:00:01+09:00","cause":"[출석]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}');
INSERT INTO "record" VALUES('use','키워드/출석|2027-01-04|c3',0,1,'1');
INSERT INTO "record" VALUES('act','2',0,1,'{"character":"c3","at":"2027-01-04T21:00:02+09:00","command":"[구매/물약]","changes":[{"kind":"posting","key":"3","version":1,"before":null,"after":{"number":3,"at":"2027-01-04T21:00:02+09:00","cause":"[구매/물약]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}}],"undone":false,"previous":"1"}');
INSERT INTO "record" VALUES('posting','3',0,1,'{"number":3,"at":"2027-01-04T21:00:02+09:00","cause":"[구매/물약]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}');
INSERT INTO "record" VALUES('use','재고/물약||',0,1,'1');
INSERT INTO "record" VALUES('act','3',0,1,'{"character":"c3","at":"2027-01-04T21:00:03+09:00","command":"[진입/창고]","changes":[{"kind":"posting","key":"4","version":1,"before":null,"after":{"number":4,"at":"2027-01-04T21:00:03+09:00","cause":"[진입/창고]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}}],"undone":false,"previous":"2"}');
INSERT INTO "record" VALUES('posting','4',0,1,'{"number":4,"at":"2027-01-04T21:00:03+09:00","cause":"[진입/창고]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}');
INSERT INTO "record" VALUES('seen','c3',1,1,'{"words":{"/창고":false,"/상자":false,"창고/상자":false},"descriptions":{"창고":{"text":"[상자]가 있습니다.","in_the_open":false}}}');
INSERT INTO "record" VALUES('act','4',0,1,'{"character":"c3","at":"2027-01-04T21:00:04+09:00","command":"[조사/상자]","changes":[{"kind":"posting","key":"5","version":1,"before":null,"after":{"number":5,"at":"2027-01-04T21:00:04+09:00","cause":"[조사/상자]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}}],"undone":false,"previous":"3"}');
INSERT INTO "record" VALUES('posting','5',0,1,'{"number":5,"at":"2027-01-04T21:00:04+09:00","cause":"[조사/상자]","by":"c3","despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}');
INSERT INTO "record" VALUES('use','행/1||',0,1,'1');
INSERT INTO "record" VALUES('posting','6',0,1,'{"number":6,"at":"2027-01-04T21:00:05+09:00","cause":"[지급/도윤/소지금/100]","by":null,"despite_games":false,"undone":false,"original":null,"undoes":false,"game_records":[]}');
INSERT INTO "record" VALUES('seal','fight-1',1,1,'[{"secret":"5f3876def8f5d93c875ace79ec2f6eef","committed":true,"published":false,"seen_up":true}]');
INSERT INTO "record" VALUES('pace','fight-1',1,1,'{"running":true,"cue":3,"up_at":"2027-01-04T21:00:08+09:00","cue_post":"p9","due":"2027-01-04T21:20:08+09:00","nudges":0,"asked_by":"p10","just_undone":false}');
INSERT INTO "record" VALUES('fights_entered','c2',0,1,'["fight-1"]');
INSERT INTO "record" VALUES('fights_entered','c1',0,1,'["fight-1"]');
INSERT INTO "record" VALUES('fight','fight-1',1,1,'{"id":"fight-1","day":"2027-01-04","opened_at":"2027-01-04T21:00:06+09:00","opening":{"version":1,"kind":"레이드","named":[[{"name":"하린","character":"c1"},{"name":"서아","character":"c2"}],[{"name":"용","character":null}]],"joined":null,"by_challenge":false,"called_off":false,"battle":null,"scene":null,"awaited":[]},"state":{"version":1,"kind":"레이드","named":[[{"name":"하린","character":"c1"},{"name":"서아","character":"c2"}],[{"name":"용","character":null}]],"joined":null,"by_challenge":false,"called_off":false,"battle":{"version":1,"kind":"레이드","fighters":[{"id":"c1","name":"하린","side":0,"enemy":null,"faction":"토벌대","place":"","texts":{},"skills":[],"worn":[],"entered":{"stats":{"힘":5,"체력":30,"이성":50},"money":20,"items":{"물약":1},"statuses":[],"used_today":{}},"rewarded":null,"stats":{"힘":5,"체력":26,"이성":50},"money":20,"items":{"물약":1},"statuses":[],"lost_passives":[],"cooldowns":{},"uses":{},"used_today":{},"cell":null,"standing":true,"has_left":false,"acts_from":1,"declared":{"at":null,"fighter":"c1","action":"사용","targets":["c2"],"numbers":[],"cell":null,"item":"물약","kind":"declare"},"last_action":"사용"},{"id":"c2","name":"서아","side":0,"enemy":null,"faction":"토벌대","place":"","texts":{},"skills":[],"worn":[],"entered":{"stats":{"힘":4,"체력":30,"이성":50},"money":20,"items":{},"statuses":[],"used_today":{}},"rewarded":null,"stats":{"힘":4,"체력":26,"이성":50},"money":20,"items":{},"statuses":[],"lost_passives":[],"cooldowns":{},"uses":{},"used_today":{},"cell":null,"standing":true,"has_left":false,"acts_from":1,"declared":null,"last_action":""},{"id":"enemy:용","name":"용","side":1,"enemy":"용","faction":"","place":"","texts":{},"skills":[],"worn":[],"entered":{"stats":{"체력":40,"힘":0,"이성":50},"money":0,"items":{},"statuses":[],"used_today":{}},"rewarded":null,"stats":{"체력":30,"힘":0,"이성":50},"money":0,"items":{},"statuses":[{"name":"독","stacks":1,"modifiers":{},"until":null,"unit":"라운드","left":2,"turn_has_begun":false,"giver":"c2","is_passive":false}],"lost_passives":[],"cooldowns":{},"uses":{},"used_today":{},"cell":null,"standing":true,"has_left":false,"acts_from":1,"declared":{"at":null,"fighter":"enemy:용","action":"불꽃","targets":[],"numbers":[],"cell":null,"item":null,"kind":"declare"},"last_action":"불꽃"}],"last_round":100,"now":"2027-01-04T21:00:09+09:00","today":"2027-01-04","shared":{},"shared_entered":{},"shared_rewarded":null,"stage":"declarations","round":2,"side_order":[0,1],"order":["c1","c2","enemy:용"],"turn":0,"attack":null,"ending_unchecked":false,"dice_rolled":{},"stall":null,"outcome":null,"sequels":[]},"scene":null,"awaited":["c2"]},"moves":[{"action":{"battle":{"version":1,"kind":"레이드","fighters":[{"id":"c1","name":"하린","side":0,"enemy":null,"faction":"토벌대","place":"","texts":{},"skills":[],"worn":[],"entered":{"stats":{"힘":5,"체력":30,"이성":50},"money":20,"items":{"물약":1},"statuses":[],"used_today":{}},"rewarded":null,"stats":{"힘":5,"체력":30,"이성":50},"money":20,"items":{"물약":1},"statuses":[],"lost_passives":[],"cooldowns":{},"uses":{},"used_today":{},"cell":null,"standing":true,"has_left":false,"acts_from":1,"declared":null,"last_action":""},{"id":"c2","name":"서아","side":0,"enemy":null,"faction":"토벌대","place":"","texts":{},"skills":[],"worn":[],"entered":{"stats":{"힘":4,"체력":30,"이성":50},"money":20,"items":{},"statuses":[],"used_today":{}},"rewarded":null,"stats":{"힘":4,"체력":30,"이성":50},"money":20,"items":{},"statuses":[],"lost_passives":[],"cooldowns":{},"uses":{},"used_today":{},"cell":null,"standing":true,"has_left":false,"acts_from":1,"declared":null,"last_action":""},{"id":"enemy:용","name":"용","side":1,"enemy":"용","faction":"","place":"","texts":{},"skills":[],"worn":[],"entered":{"stats":{},"money":0,"items":{},"statuses":[],"used_today":{}},"rewarded":null,"stats":{},"money":0,"items":{},"statuses":[],"lost_passives":[],"cooldowns":{},"uses":{},"used_today":{},"cell":null,"standing":true,"has_left":false,"acts_from":1,"declared":null,"last_action":""}],"last_round":100,"now":"2027-01-04T21:00:06+09:00","today":"2027-01-04","shared":{},"shared_entered":{},"shared_rewarded":null,"stage":"ready","round":1,"side_order":[],"order":[],"turn":0,"attack":null,"ending_unchecked":false,"dice_rolled":{},"stall":null,"outcome":null,"sequels":[]},"kind":"start"},"at":"2027-01-04T21:00:06+09:00","shown":true,"played":true},{"action":{"at":"2027-01-04T21:00:07+09:00","fighter":"c1","action":"공격","targets":[],"numbers":[],"cell":null,"item":null,"kind":"declare"},"at":"2027-01-04T21:00:07+09:00","shown":false,"played":true},{"action":{"at":"2027-01-04T21:00:08+09:00","fighter":"c2","action":"독침","targets":[],"numbers":[],"cell":null,"item":null,"kind":"declare"},"at":"2027-01-04T21:00:08+09:00","shown":true,"played":true},{"action":{"at":"2027-01-04T21:00:09+09:00","fighter":"c1","action":"사용","targets":["c2"],"numbers":[],"cell":null,"item":"물약","kind":"declare"},"at":"2027-01-04T21:00:09+09:00","shown":false,"played":true}],"ended":false}');
INSERT INTO "record" VALUES('counter','fight',1,1,'1');
INSERT INTO "record" VALUES('counter','schedule_due',1,1,'1');
CREATE INDEX ix_record_live ON record (kind, live);
CREATE INDEX ix_inbox_handled ON inbox (handled);
CREATE INDEX ix_inbox_thread ON inbox (thread);
CREATE INDEX ix_inbox_game ON inbox (game);
CREATE INDEX ix_outbox_post_id ON outbox (post_id);
CREATE INDEX ix_outbox_status ON outbox (status);
CREATE INDEX ix_outbox_game ON outbox (game);
CREATE INDEX ix_outbox_cause ON outbox (cause);
CREATE INDEX ix_outbox_lane ON outbox (lane);
CREATE UNIQUE INDEX ix_die_move ON die (game, move, sides);
CREATE INDEX ix_ledger_owner ON ledger (owner, number);
COMMIT;
