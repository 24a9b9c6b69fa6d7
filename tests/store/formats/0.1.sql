BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "die" VALUES(1,'hunt-1','setup.seat1.might.1',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(2,'hunt-1','setup.seat1.might.2',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(3,'hunt-1','setup.seat1.agility.1',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(4,'hunt-1','setup.seat1.agility.2',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(5,'hunt-1','setup.seat1.craft.1',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(6,'hunt-1','setup.seat1.craft.2',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(7,'hunt-1','setup.seat1.hp.1',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(8,'hunt-1','setup.seat1.hp.2',6,6,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(9,'hunt-1','setup.rat.might.1',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(10,'hunt-1','setup.rat.might.2',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(11,'hunt-1','setup.rat.agility.1',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(12,'hunt-1','setup.rat.agility.2',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(13,'hunt-1','setup.rat.defence.1',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(14,'hunt-1','setup.rat.defence.2',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(15,'hunt-1','setup.rat.hp.1',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(16,'hunt-1','setup.rat.hp.2',6,1,'p14','ef2ee6870e0adba09dc5641b80c36c67');
INSERT INTO "die" VALUES(17,'duel-1','initiative1.first',50,30,'p18','69944504ef0b9ab6dce71bab6510de15');
INSERT INTO "die" VALUES(18,'duel-1','initiative1.second',50,10,'p18','69944504ef0b9ab6dce71bab6510de15');
INSERT INTO "die" VALUES(19,'duel-1','turn1.attack',50,10,'p20','69944504ef0b9ab6dce71bab6510de15');
INSERT INTO "die" VALUES(20,'duel-1','turn1.defence',50,40,'p22','69944504ef0b9ab6dce71bab6510de15');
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
INSERT INTO "inbox" VALUES(1,'local-e3a22df24689485f90b904f4bac458b3','local','2027-01-03 11:00:00.000000','{"id": "local-e3a22df24689485f90b904f4bac458b3", "author": {"id": "local", "handle": "local", "host": ""}, "at": "2027-01-03 20:00:00+09:00", "text": "[명단가져오기]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": "[{\"name\": \"하린\", \"handle\": \"harin\", \"faction\": \"기사단\", \"strength\": 5, \"judgement\": 3, \"accuracy\": 2, \"skill\": \"dice_swap\", \"hp\": 200, \"leader\": false}, {\"name\": \"서아\", \"handle\": \"seoa\", \"faction\": \"기사단\", \"strength\": 5, \"judgement\": 3, \"accuracy\": 2, \"skill\": \"shield\", \"hp\": 200, \"leader\": false}, {\"name\": \"도윤\", \"handle\": \"doyun\", \"faction\": \"마법사단\", \"strength\": 5, \"judgement\": 3, \"accuracy\": 2, \"skill\": null, \"hp\": 200, \"leader\": false}, {\"name\": \"나래\", \"handle\": \"narae\", \"faction\": \"마법사단\", \"strength\": 5, \"judgement\": 3, \"accuracy\": 2, \"skill\": null, \"hp\": 200, \"leader\": false}]"}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(2,'p1','mentions','2027-01-03 11:00:01.000000','{"id": "p1", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-03 20:00:01+09:00", "text": "로그 [과제]", "reach": "public", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(3,'d2','mentions','2027-01-04 03:00:01.000000','{"id": "d2", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-04 12:00:01+09:00", "text": "[배치/1 하린/2 서아]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(4,'d4','mentions','2027-01-04 03:00:02.000000','{"id": "d4", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 12:00:02+09:00", "text": "[배치/1 도윤]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(5,'d6','mentions','2027-01-04 03:00:03.000000','{"id": "d6", "author": {"id": "seoa", "handle": "seoa", "host": ""}, "at": "2027-01-04 12:00:03+09:00", "text": "[스킬/하린]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(6,'d9','mentions','2027-01-04 03:00:04.000000','{"id": "d9", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 12:00:04+09:00", "text": "[전리품/마법사단/소모품/+2]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(7,'d11','mentions','2027-01-04 03:00:05.000000','{"id": "d11", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 12:00:05+09:00", "text": "[휴전일/1월 6일]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(8,'d13','mentions','2027-01-04 03:00:06.000000','{"id": "d13", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 12:00:06+09:00", "text": "[공지예약/23:00/내일 봅시다]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(9,'p4','mentions','2027-01-04 03:00:07.000000','{"id": "p4", "author": {"id": "narae", "handle": "narae", "host": ""}, "at": "2027-01-04 12:00:07+09:00", "text": "[대련/서아]", "reach": "public", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(10,'p6','mentions','2027-01-04 03:00:08.000000','{"id": "p6", "author": {"id": "kim", "handle": "kim", "host": ""}, "at": "2027-01-04 12:00:08+09:00", "text": "[수신거부]", "reach": "public", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(11,'p10','mentions','2027-01-04 12:00:01.000000','{"id": "p10", "author": {"id": "mina", "handle": "mina", "host": ""}, "at": "2027-01-04 21:00:01+09:00", "text": "[쥐잡기]", "reach": "public", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'hunt-1','hunt-1');
INSERT INTO "inbox" VALUES(12,'p12','mentions','2027-01-04 12:00:02.000000','{"id": "p12", "author": {"id": "mina", "handle": "mina", "host": ""}, "at": "2027-01-04 21:00:02+09:00", "text": "[참가/심안]", "reach": "public", "parent": "p11", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'hunt-1','hunt-1');
INSERT INTO "inbox" VALUES(13,'p14','mentions','2027-01-04 12:00:03.000000','{"id": "p14", "author": {"id": "mina", "handle": "mina", "host": ""}, "at": "2027-01-04 21:00:03+09:00", "text": "[시작]", "reach": "public", "parent": "p13", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'hunt-1','hunt-1');
INSERT INTO "inbox" VALUES(14,'p16','mentions','2027-01-04 12:00:04.000000','{"id": "p16", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-04 21:00:04+09:00", "text": "[선공]", "reach": "public", "parent": "p8", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'duel-1','duel-1');
INSERT INTO "inbox" VALUES(15,'p18','mentions','2027-01-04 12:00:05.000000','{"id": "p18", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 21:00:05+09:00", "text": "[선공]", "reach": "public", "parent": "p17", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'duel-1','duel-1');
INSERT INTO "inbox" VALUES(16,'p20','mentions','2027-01-04 12:00:06.000000','{"id": "p20", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-04 21:00:06+09:00", "text": "[D50] [공격]", "reach": "public", "parent": "p19", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'duel-1','duel-1');
INSERT INTO "inbox" VALUES(17,'p22','mentions','2027-01-04 12:00:07.000000','{"id": "p22", "author": {"id": "doyun", "handle": "doyun", "host": ""}, "at": "2027-01-04 21:00:07+09:00", "text": "[D50] [반격]", "reach": "public", "parent": "p21", "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,'duel-1','duel-1');
INSERT INTO "inbox" VALUES(18,'d18','mentions','2027-01-04 12:00:08.000000','{"id": "d18", "author": {"id": "harin", "handle": "harin", "host": ""}, "at": "2027-01-04 21:00:08+09:00", "text": "[스킬]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,'duel-1');
INSERT INTO "inbox" VALUES(19,'d20','mentions','2027-01-04 12:00:09.000000','{"id": "d20", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 21:00:09+09:00", "text": "[수정/나래/체력/120]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
INSERT INTO "inbox" VALUES(20,'d22','mentions','2027-01-04 12:00:10.000000','{"id": "d22", "author": {"id": "gm", "handle": "gm", "host": ""}, "at": "2027-01-04 21:00:10+09:00", "text": "[운영기록]", "reach": "direct", "parent": null, "ancestors": null, "has_media": false, "from_bot": false, "reply_target": null, "attachment": ""}',1,NULL,NULL);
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
INSERT INTO "journal" VALUES(1,'2027-01-03 11:00:00.000000','local',1,'[명단가져오기]','',' imported:c4 character:c4 imported:c3 character:c3 imported:c2 character:c2 imported:c1 character:c1 ','[{"kind": "imported", "key": "c4", "version": 1, "before": null, "after": {"name": "\ub098\ub798", "handle": "narae", "faction": "\ub9c8\ubc95\uc0ac\ub2e8", "strength": 5, "judgement": 3, "accuracy": 2, "skill": null, "hp": 200, "leader": false}}, {"kind": "character", "key": "c4", "version": 1, "before": null, "after": {"id": "c4", "name": "\ub098\ub798", "handle": "narae", "faction": "\ub9c8\ubc95\uc0ac\ub2e8", "stats": {"strength": 5, "judgement": 3, "accuracy": 2}, "skill": null, "homework": 0, "leader": false, "position": 3, "allowance": 10, "hp": 200, "shield": 0, "badge_used": false, "out": false, "retired": false, "revived_on": null, "skill_used_on": null, "last_duel": null}}, {"kind": "imported", "key": "c3", "version": 1, "before": null, "after": {"name": "\ub3c4\uc724", "handle": "doyun", "faction": "\ub9c8\ubc95\uc0ac\ub2e8", "strength": 5, "judgement": 3, "accuracy": 2, "skill": null, "hp": 200, "leader": false}}, {"kind": "character", "key": "c3", "version": 1, "before": null, "after": {"id": "c3", "name": "\ub3c4\uc724", "handle": "doyun", "faction": "\ub9c8\ubc95\uc0ac\ub2e8", "stats": {"strength": 5, "judgement": 3, "accuracy": 2}, "skill": null, "homework": 0, "leader": false, "position": 2, "allowance": 10, "hp": 200, "shield": 0, "badge_used": false, "out": false, "retired": false, "revived_on": null, "skill_used_on": null, "last_duel": null}}, {"kind": "imported", "key": "c2", "version": 1, "before": null, "after": {"name": "\uc11c\uc544", "handle": "seoa", "faction": "\uae30\uc0ac\ub2e8", "strength": 5, "judgement": 3, "accuracy": 2, "skill": "shield", "hp": 200, "leader": false}}, {"kind": "character", "key": "c2", "version": 1, "before": null, "after": {"id": "c2", "name": "\uc11c\uc544", "handle": "seoa", "faction": "\uae30\uc0ac\ub2e8", "stats": {"strength": 5, "judgement": 3, "accuracy": 2}, "skill": "shield", "homework": 0, "leader": false, "position": 1, "allowance": 10, "hp": 200, "shield": 0, "badge_used": false, "out": false, "retired": false, "revived_on": null, "skill_used_on": null, "last_duel": null}}, {"kind": "imported", "key": "c1", "version": 1, "before": null, "after": {"name": "\ud558\ub9b0", "handle": "harin", "faction": "\uae30\uc0ac\ub2e8", "strength": 5, "judgement": 3, "accuracy": 2, "skill": "dice_swap", "hp": 200, "leader": false}}, {"kind": "character", "key": "c1", "version": 1, "before": null, "after": {"id": "c1", "name": "\ud558\ub9b0", "handle": "harin", "faction": "\uae30\uc0ac\ub2e8", "stats": {"strength": 5, "judgement": 3, "accuracy": 2}, "skill": "dice_swap", "homework": 0, "leader": false, "position": 0, "allowance": 10, "hp": 200, "shield": 0, "badge_used": false, "out": false, "retired": false, "revived_on": null, "skill_used_on": null, "last_duel": null}}]');
INSERT INTO "journal" VALUES(2,'2027-01-03 11:00:00.000000','clock',0,'달력 시작','',' calendar:only ','null');
INSERT INTO "journal" VALUES(3,'2027-01-03 11:00:00.000000','clock',0,'과제 시작','',' calendar:only task:2027-01-03 ','null');
INSERT INTO "journal" VALUES(4,'2027-01-03 11:00:00.000000','clock',0,'하루 넘김','',' calendar:only ','null');
INSERT INTO "journal" VALUES(5,'2027-01-03 11:00:01.000000','harin',0,'[과제]','',' task:2027-01-03 ','null');
INSERT INTO "journal" VALUES(6,'2027-01-03 16:00:00.000000','clock',0,'과제 마감','',' character:c1 task:2027-01-03 ','null');
INSERT INTO "journal" VALUES(7,'2027-01-03 16:00:00.000000','clock',0,'과제 시작','',' calendar:only task:2027-01-04 ','null');
INSERT INTO "journal" VALUES(8,'2027-01-04 03:00:00.000000','clock',0,'맵 공개','',' calendar:only day:2027-01-04 ','null');
INSERT INTO "journal" VALUES(9,'2027-01-04 03:00:01.000000','harin',0,'[배치/1 하린/2 서아]','',' day:2027-01-04 ','null');
INSERT INTO "journal" VALUES(10,'2027-01-04 03:00:02.000000','doyun',0,'[배치/1 도윤]','',' day:2027-01-04 ','null');
INSERT INTO "journal" VALUES(11,'2027-01-04 03:00:03.000000','seoa',0,'[스킬/하린]','',' character:c1 character:c2 ','null');
INSERT INTO "journal" VALUES(12,'2027-01-04 03:00:04.000000','gm',1,'[전리품/마법사단/소모품/+2]','',' loot:1 ','[{"kind": "loot", "key": "1", "version": 1, "before": null, "after": {"faction": "\ub9c8\ubc95\uc0ac\ub2e8", "item": "\uc18c\ubaa8\ud488", "count": 2}}]');
INSERT INTO "journal" VALUES(13,'2027-01-04 03:00:05.000000','gm',1,'[휴전일/1월 6일]','',' rest_day:2027-01-06 ','[{"kind": "rest_day", "key": "2027-01-06", "version": 1, "before": null, "after": true}]');
INSERT INTO "journal" VALUES(14,'2027-01-04 03:00:06.000000','gm',1,'[공지예약/23:00/내일 봅시다]','',' notice:1 ','[{"kind": "notice", "key": "1", "version": 1, "before": null, "after": {"at": "2027-01-04T23:00:00+09:00", "text": "\ub0b4\uc77c \ubd05\uc2dc\ub2e4", "posted": false}}]');
INSERT INTO "journal" VALUES(15,'2027-01-04 08:00:00.000000','clock',0,'배치 미제출 알림','',' day:2027-01-04 ','null');
INSERT INTO "journal" VALUES(16,'2027-01-04 09:00:00.000000','clock',0,'배치 마감','',' day:2027-01-04 ','null');
INSERT INTO "journal" VALUES(17,'2027-01-04 12:00:00.000000','clock',0,'전투 시작','',' day:2027-01-04 character:c3 character:c1 duel:duel-1 ','null');
INSERT INTO "journal" VALUES(18,'2027-01-04 12:00:01.000000','mina',0,'[쥐잡기]','',' hunt:hunt-1 ','null');
INSERT INTO "journal" VALUES(19,'2027-01-04 12:00:02.000000','mina',0,'[참가/심안]','',' hunt:hunt-1 ','null');
INSERT INTO "journal" VALUES(20,'2027-01-04 12:00:03.000000','mina',0,'[시작]','',' hunt:hunt-1 ','null');
INSERT INTO "journal" VALUES(21,'2027-01-04 12:00:04.000000','harin',0,'[선공]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(22,'2027-01-04 12:00:05.000000','doyun',0,'[선공]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(23,'2027-01-04 12:00:06.000000','harin',0,'[D50]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(24,'2027-01-04 12:00:06.000000','harin',0,'[공격]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(25,'2027-01-04 12:00:07.000000','doyun',0,'[D50]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(26,'2027-01-04 12:00:07.000000','doyun',0,'[반격]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(27,'2027-01-04 12:00:08.000000','harin',0,'[스킬]','',' duel:duel-1 ','null');
INSERT INTO "journal" VALUES(28,'2027-01-04 12:00:09.000000','gm',1,'[수정/나래/체력/120]','',' character:c4 ','[{"kind": "character", "key": "c4", "version": 1, "before": {"id": "c4", "name": "\ub098\ub798", "handle": "narae", "faction": "\ub9c8\ubc95\uc0ac\ub2e8", "stats": {"strength": 5, "judgement": 3, "accuracy": 2}, "skill": null, "homework": 0, "leader": false, "position": 3, "allowance": 10, "hp": 200, "shield": 0, "badge_used": false, "out": false, "retired": false, "revived_on": null, "skill_used_on": null, "last_duel": null}, "after": {"id": "c4", "name": "\ub098\ub798", "handle": "narae", "faction": "\ub9c8\ubc95\uc0ac\ub2e8", "stats": {"strength": 5, "judgement": 3, "accuracy": 2}, "skill": null, "homework": 0, "leader": false, "position": 3, "allowance": 10, "hp": 120, "shield": 0, "badge_used": false, "out": false, "retired": false, "revived_on": null, "skill_used_on": null, "last_duel": null}}]');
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
	posted_at DATETIME, 
	PRIMARY KEY (seq), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'8a63395c60f14ac5a4d0ce394fca9628',NULL,'2027-01-03 11:00:00.000000','local-e3a22df24689485f90b904f4bac458b3','dm:local',0,'direct','[{"id": "local", "handle": "local", "host": ""}]','local-e3a22df24689485f90b904f4bac458b3',0,'명단 4명을 읽었습니다. 새 캐릭터 4명: 하린, 서아, 도윤, 나래
(기록 1번)','null',0,0,NULL,NULL,NULL,NULL,'local',0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(2,'bbb64334190d46149dc2b5bafe683eba',NULL,'2027-01-03 11:00:01.000000','p1','dm:harin',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}]','p1',0,'하린의 1월 3일 과제를 받았습니다. 1D100 → 30
1월 4일 01:00 마감 때 반영됩니다.','null',0,0,NULL,NULL,'casual',NULL,'sent',1,'2027-01-03 11:00:01.000000','2027-01-03 11:00:01.000000',NULL,'p2','https://rehearsal.invalid/posts/p2','2027-01-03 11:00:01.000000');
INSERT INTO "outbox" VALUES(3,'25b58cfc29a14836b1ff48c882dc2bd0',NULL,'2027-01-03 16:00:00.000000',NULL,'dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]',NULL,0,'1월 3일 과제 마감. 인정 1명: 하린(30)
미제출·반려: 서아, 도윤, 나래','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-03 16:00:00.000000','2027-01-03 16:00:00.000000',NULL,'d1','https://rehearsal.invalid/posts/d1','2027-01-03 16:00:00.000000');
INSERT INTO "outbox" VALUES(4,'7c08c84fca2445479c7b4516e7054215',NULL,'2027-01-04 03:00:00.000000',NULL,'board',0,'unlisted','[]',NULL,0,'[1월 4일의 맵] 1번부터 2번까지 2칸이 열렸습니다. 어느 칸에 무엇이 있는지는 비밀입니다.
배치 마감 18:00 · 전투 시작 21:00
배치는 DM으로: [배치/1 이름/2 이름]','{"alt": "[1\uc6d4 4\uc77c\uc758 \ub9f5] 1\ubc88\ubd80\ud130 2\ubc88\uae4c\uc9c0 2\uce78\uc774 \uc5f4\ub838\uc2b5\ub2c8\ub2e4. \uc5b4\ub290 \uce78\uc5d0 \ubb34\uc5c7\uc774 \uc788\ub294\uc9c0\ub294 \ube44\ubc00\uc785\ub2c8\ub2e4.\n\ubc30\uce58 \ub9c8\uac10 18:00 \u00b7 \uc804\ud22c \uc2dc\uc791 21:00\n\ubc30\uce58\ub294 DM\uc73c\ub85c: [\ubc30\uce58/1 \uc774\ub984/2 \uc774\ub984]", "kind": "map", "date": "2027-01-04", "cells": 2}',0,0,NULL,NULL,NULL,'map#2027-01-04','sent',1,'2027-01-04 03:00:00.000000','2027-01-04 03:00:00.000000',NULL,'p3','https://rehearsal.invalid/posts/p3','2027-01-04 03:00:00.000000');
INSERT INTO "outbox" VALUES(5,'cefbbeb1135946778767549632503137',NULL,'2027-01-04 03:00:01.000000','d2','dm:harin',0,'direct','[{"id": "harin", "handle": "harin", "host": ""}]','d2',0,'기사단의 배치를 받았습니다: 1번 하린, 2번 서아','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:01.000000','2027-01-04 03:00:01.000000',NULL,'d3','https://rehearsal.invalid/posts/d3','2027-01-04 03:00:01.000000');
INSERT INTO "outbox" VALUES(6,'59564bb2c5c545f485ceda7bbda36337',NULL,'2027-01-04 03:00:02.000000','d4','dm:doyun',0,'direct','[{"id": "doyun", "handle": "doyun", "host": ""}]','d4',0,'마법사단의 배치를 받았습니다: 1번 도윤','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:02.000000','2027-01-04 03:00:02.000000',NULL,'d5','https://rehearsal.invalid/posts/d5','2027-01-04 03:00:02.000000');
INSERT INTO "outbox" VALUES(7,'e388ded71b7347148e02481b4066f58d',NULL,'2027-01-04 03:00:03.000000','d6','dm:seoa',0,'direct','[{"id": "seoa", "handle": "seoa", "host": ""}]','d6',0,'하린에게 보호막 40을 걸었습니다. 다음 맵 시각까지 유지됩니다.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:03.000000','2027-01-04 03:00:03.000000',NULL,'d7','https://rehearsal.invalid/posts/d7','2027-01-04 03:00:03.000000');
INSERT INTO "outbox" VALUES(8,'92e7164e66a34b43aff965e91ab230da',NULL,'2027-01-04 03:00:03.000000','d6','dm:harin',0,'direct','[{"id": "harin", "handle": "harin", "host": ""}]',NULL,0,'서아가 보호막 40을 걸어 주었습니다. 다음 맵 시각까지 유지됩니다.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:03.000000','2027-01-04 03:00:03.000000',NULL,'d8','https://rehearsal.invalid/posts/d8','2027-01-04 03:00:03.000000');
INSERT INTO "outbox" VALUES(9,'9825c24b01ec43e88127bb0901349c54',NULL,'2027-01-04 03:00:04.000000','d9','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d9',0,'마법사단의 소모품: 0개 → 2개
(기록 12번)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:04.000000','2027-01-04 03:00:04.000000',NULL,'d10','https://rehearsal.invalid/posts/d10','2027-01-04 03:00:04.000000');
INSERT INTO "outbox" VALUES(10,'c6a44fbc030645faa860c27ff0ecae3c',NULL,'2027-01-04 03:00:05.000000','d11','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d11',0,'1월 6일은 휴전일입니다.
(기록 13번)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:05.000000','2027-01-04 03:00:05.000000',NULL,'d12','https://rehearsal.invalid/posts/d12','2027-01-04 03:00:05.000000');
INSERT INTO "outbox" VALUES(11,'14fb96eb693444508e43018b169e9162',NULL,'2027-01-04 03:00:06.000000','d13','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d13',0,'1월 4일 23:00에 올립니다: 내일 봅시다
(기록 14번)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:06.000000','2027-01-04 03:00:06.000000',NULL,'d14','https://rehearsal.invalid/posts/d14','2027-01-04 03:00:06.000000');
INSERT INTO "outbox" VALUES(12,'f55eb6cec27a41a88a304497cebabc3c',NULL,'2027-01-04 03:00:07.000000','p4','casual:narae',2,'unlisted','[{"id": "narae", "handle": "narae", "host": ""}, {"id": "seoa", "handle": "seoa", "host": ""}]','p4',0,'나래가 서아에게 대련을 청합니다.
다음: 서아 [수락] (30분 안에)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:07.000000','2027-01-04 03:00:07.000000',NULL,'p5','https://rehearsal.invalid/posts/p5','2027-01-04 03:00:07.000000');
INSERT INTO "outbox" VALUES(13,'b08d19e5715846dfa4d5da92d463befa',NULL,'2027-01-04 03:00:08.000000','p6','dm:kim',0,'direct','[{"id": "kim", "handle": "kim", "host": ""}]','p6',0,'앞으로 멘션과 DM을 보내지 않고, 명령도 받지 않습니다. 다시 쓰려면 [수신재개]를 보내 주세요.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 03:00:08.000000','2027-01-04 03:00:08.000000',NULL,'d15','https://rehearsal.invalid/posts/d15','2027-01-04 03:00:08.000000');
INSERT INTO "outbox" VALUES(14,'230c47433a2a43f6a22a22baea52a10d',NULL,'2027-01-04 09:00:00.000000',NULL,'board',0,'unlisted','[]',NULL,0,'배치가 마감되었습니다. 전투는 21:00에 1번 칸부터 열립니다.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 09:00:00.000000','2027-01-04 09:00:00.000000',NULL,'p7','https://rehearsal.invalid/posts/p7','2027-01-04 09:00:00.000000');
INSERT INTO "outbox" VALUES(15,'e3a37911e4e74a15b141cb6be5865b37',NULL,'2027-01-04 12:00:00.000000',NULL,'duel-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "doyun", "handle": "doyun", "host": ""}]',NULL,1,'[1번 칸 · 선공] 하린(힘5 판단3 정확2) 대 도윤(힘5 판단3 정확2)
봉인 69944504ef0b9ab6dce71bab6510de15
다음: 하린, 도윤 [선공]','null',0,0,'duel-1','duel-1',NULL,'game#duel-1#1','sent',1,'2027-01-04 12:00:00.000000','2027-01-04 12:00:00.000000',NULL,'p8','https://rehearsal.invalid/posts/p8','2027-01-04 12:00:00.000000');
INSERT INTO "outbox" VALUES(16,'553817da3bf240468d1e663c365c3e5a',NULL,'2027-01-04 12:00:00.000000',NULL,'dm:harin',0,'direct','[{"id": "harin", "handle": "harin", "host": ""}]',NULL,0,'하린 · 기사단
체력 200 + 보호막 40
힘 5 · 판단력 3 · 정확도 2 · 과제 1회
스킬: 주사위교환. 한 턴의 두 주사위가 모두 나온 뒤부터 그 턴의 판정 전까지 보내면, 상대와 주사위를 맞바꿉니다.
오늘 배치: 1번 칸
스킬은 이 DM에 답장으로 보내 주세요.','null',1,0,NULL,'duel-1',NULL,NULL,'sent',1,'2027-01-04 12:00:00.000000','2027-01-04 12:00:00.000000',NULL,'d16','https://rehearsal.invalid/posts/d16','2027-01-04 12:00:00.000000');
INSERT INTO "outbox" VALUES(17,'bdc80c5f46a14e98a821683fc542687a',NULL,'2027-01-04 12:00:00.000000',NULL,'dm:doyun',0,'direct','[{"id": "doyun", "handle": "doyun", "host": ""}]',NULL,0,'도윤 · 마법사단
체력 200
힘 5 · 판단력 3 · 정확도 2 · 과제 0회
스킬: 없음
오늘 배치: 1번 칸
스킬은 이 DM에 답장으로 보내 주세요.','null',1,0,NULL,'duel-1',NULL,NULL,'sent',1,'2027-01-04 12:00:00.000000','2027-01-04 12:00:00.000000',NULL,'d17','https://rehearsal.invalid/posts/d17','2027-01-04 12:00:00.000000');
INSERT INTO "outbox" VALUES(18,'530f3127f81a44c8a6af30f2ddf0ab73',NULL,'2027-01-04 12:00:00.000000',NULL,'board',0,'unlisted','[]',NULL,0,'[2번 칸] 서아가 상대 없이 차지했습니다.','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:00.000000','2027-01-04 12:00:00.000000',NULL,'p9','https://rehearsal.invalid/posts/p9','2027-01-04 12:00:00.000000');
INSERT INTO "outbox" VALUES(19,'096216ca803a4aaf90047cc7c1d3057e',NULL,'2027-01-04 12:00:01.000000','p10','hunt-1',1,'unlisted','[{"id": "mina", "handle": "mina", "host": ""}]','p10',0,'[쥐를 잡자! · 모집] 자정의 학생 식당. 등에 버섯이 무성한 쥐가 기다렸다는 듯 냅킨을 두릅니다.
봉인 ef2ee6870e0adba09dc5641b80c36c67
[참가/스킬]: 트루데미지 더블어택 심안 도발 부위파괴 손장난','null',0,0,'hunt-1','hunt-1',NULL,'game#hunt-1#1','sent',1,'2027-01-04 12:00:01.000000','2027-01-04 12:00:01.000000',NULL,'p11','https://rehearsal.invalid/posts/p11','2027-01-04 12:00:01.000000');
INSERT INTO "outbox" VALUES(20,'4e8dcef1a0d94dc6a14148b52f61e4a7',NULL,'2027-01-04 12:00:02.000000','p12','hunt-1',1,'unlisted','[{"id": "mina", "handle": "mina", "host": ""}]','p12',0,'[쥐를 잡자! · 모집] mina가 심안으로 참가합니다. (1명)
[참가/스킬]: 트루데미지 더블어택 도발 부위파괴 손장난
다음: mina [시작]','null',0,0,'hunt-1','hunt-1',NULL,'game#hunt-1#1','sent',1,'2027-01-04 12:00:02.000000','2027-01-04 12:00:02.000000',NULL,'p13','https://rehearsal.invalid/posts/p13','2027-01-04 12:00:02.000000');
INSERT INTO "outbox" VALUES(21,'bbc0c7960c3b4d3382622589672c0a9a',NULL,'2027-01-04 12:00:03.000000','p14','hunt-1',1,'unlisted','[{"id": "mina", "handle": "mina", "host": ""}]','p14',0,'[쥐를 잡자! · 모집] mina 완력12(6+6) 민첩12(6+6) 기술력12(6+6) 체력12(6+6)
쥐 완력2(1+1) 민첩2(1+1) 방어2(1+1) 체력(4+1+1)×1=6
[1라운드] 순서: mina 12/12 심안3 > 쥐 6/6 방어2
다음: mina [공격] [심안] [제작] [넘기기]','null',0,0,'hunt-1','hunt-1',NULL,'game#hunt-1#2','sent',1,'2027-01-04 12:00:03.000000','2027-01-04 12:00:03.000000',NULL,'p15','https://rehearsal.invalid/posts/p15','2027-01-04 12:00:03.000000');
INSERT INTO "outbox" VALUES(22,'f3d77d5bfc2749398298ded5770c7e24',NULL,'2027-01-04 12:00:04.000000','p16','duel-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "doyun", "handle": "doyun", "host": ""}]','p16',0,'[1번 칸 · 선공] 하린이 준비를 마쳤습니다.
다음: 도윤 [선공]','null',0,0,'duel-1','duel-1',NULL,'game#duel-1#1','sent',1,'2027-01-04 12:00:04.000000','2027-01-04 12:00:04.000000',NULL,'p17','https://rehearsal.invalid/posts/p17','2027-01-04 12:00:04.000000');
INSERT INTO "outbox" VALUES(23,'20b9ec0925f54d22906615d3d7544b91',NULL,'2027-01-04 12:00:05.000000','p18','duel-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "doyun", "handle": "doyun", "host": ""}]','p18',0,'[1번 칸 · 선공] 하린 30 : 도윤 10
하린이 먼저 공격합니다.
다음: 하린 [D50] → [공격] [공격포기]','null',0,0,'duel-1','duel-1',NULL,'game#duel-1#2','sent',1,'2027-01-04 12:00:05.000000','2027-01-04 12:00:05.000000',NULL,'p19','https://rehearsal.invalid/posts/p19','2027-01-04 12:00:05.000000');
INSERT INTO "outbox" VALUES(24,'1775b004d83a4056993c49861539a884',NULL,'2027-01-04 12:00:06.000000','p20','duel-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "doyun", "handle": "doyun", "host": ""}]','p20',0,'[1번 칸 · 1턴] 하린의 D50 → 10
하린의 공격 25+10=35
다음: 도윤 [D50] → [방어] [반격] [방어포기]','null',0,0,'duel-1','duel-1','turn1.attack','game#duel-1#3','sent',1,'2027-01-04 12:00:06.000000','2027-01-04 12:00:06.000000',NULL,'p21','https://rehearsal.invalid/posts/p21','2027-01-04 12:00:06.000000');
INSERT INTO "outbox" VALUES(25,'ec937808c445453ca491240b73f3b696',NULL,'2027-01-04 12:00:07.000000','p22','duel-1',0,'unlisted','[{"id": "harin", "handle": "harin", "host": ""}, {"id": "doyun", "handle": "doyun", "host": ""}]','p22',0,'[1번 칸 · 1턴] 도윤의 D50 → 40
하린의 공격(주사위 10), 도윤의 반격(주사위 40) 접수.
60초 뒤에 판정합니다.','null',0,0,'duel-1','duel-1','turn1.defence','game#duel-1#4','sent',1,'2027-01-04 12:00:07.000000','2027-01-04 12:00:07.000000',NULL,'p23','https://rehearsal.invalid/posts/p23','2027-01-04 12:00:07.000000');
INSERT INTO "outbox" VALUES(26,'5fe98cc6e51e443097a73213f05a19c1',NULL,'2027-01-04 12:00:08.000000','d18','dm:harin',0,'direct','[{"id": "harin", "handle": "harin", "host": ""}]','d18',0,'주사위교환을 접수했습니다. 이번 턴을 판정할 때 발동합니다.','null',0,0,NULL,'duel-1',NULL,NULL,'sent',1,'2027-01-04 12:00:08.000000','2027-01-04 12:00:08.000000',NULL,'d19','https://rehearsal.invalid/posts/d19','2027-01-04 12:00:08.000000');
INSERT INTO "outbox" VALUES(27,'06d1cb95accb464d9917cf4d7ba44416',NULL,'2027-01-04 12:00:09.000000','d20','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d20',0,'나래의 체력: 200 → 120
(기록 28번)','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:09.000000','2027-01-04 12:00:09.000000',NULL,'d21','https://rehearsal.invalid/posts/d21','2027-01-04 12:00:09.000000');
INSERT INTO "outbox" VALUES(28,'4be3f6e1327a4ddf8f54b29b0783677b',NULL,'2027-01-04 12:00:10.000000','d22','dm:gm',0,'direct','[{"id": "gm", "handle": "gm", "host": ""}]','d22',0,'1번 1월 3일 20:00 콘솔·터미널 [명단가져오기]
12번 1월 4일 12:00 gm [전리품/마법사단/소모품/+2]
13번 1월 4일 12:00 gm [휴전일/1월 6일]
14번 1월 4일 12:00 gm [공지예약/23:00/내일 봅시다]
28번 1월 4일 21:00 gm [수정/나래/체력/120]','null',0,0,NULL,NULL,NULL,NULL,'sent',1,'2027-01-04 12:00:10.000000','2027-01-04 12:00:10.000000',NULL,'d23','https://rehearsal.invalid/posts/d23','2027-01-04 12:00:10.000000');
CREATE TABLE record (
	kind VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	live BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	body VARCHAR NOT NULL, 
	PRIMARY KEY (kind, "key")
);
INSERT INTO "record" VALUES('home','only',1,1,'{"account":"josagye@rehearsal.invalid","first_start":"2027-01-03T20:00:00+09:00"}');
INSERT INTO "record" VALUES('imported','c4',0,1,'{"name":"나래","handle":"narae","faction":"마법사단","strength":5,"judgement":3,"accuracy":2,"skill":null,"hp":200,"leader":false}');
INSERT INTO "record" VALUES('character','c4',1,1,'{"id":"c4","name":"나래","handle":"narae","faction":"마법사단","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":null,"homework":0,"leader":false,"position":3,"allowance":10,"hp":120,"shield":0,"badge_used":false,"out":false,"retired":false,"revived_on":null,"skill_used_on":null,"last_duel":null}');
INSERT INTO "record" VALUES('counter','character',1,1,'4');
INSERT INTO "record" VALUES('imported','c3',0,1,'{"name":"도윤","handle":"doyun","faction":"마법사단","strength":5,"judgement":3,"accuracy":2,"skill":null,"hp":200,"leader":false}');
INSERT INTO "record" VALUES('character','c3',1,1,'{"id":"c3","name":"도윤","handle":"doyun","faction":"마법사단","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":null,"homework":0,"leader":false,"position":2,"allowance":10,"hp":200,"shield":0,"badge_used":false,"out":false,"retired":false,"revived_on":null,"skill_used_on":null,"last_duel":"duel-1"}');
INSERT INTO "record" VALUES('imported','c2',0,1,'{"name":"서아","handle":"seoa","faction":"기사단","strength":5,"judgement":3,"accuracy":2,"skill":"shield","hp":200,"leader":false}');
INSERT INTO "record" VALUES('character','c2',1,1,'{"id":"c2","name":"서아","handle":"seoa","faction":"기사단","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":"shield","homework":0,"leader":false,"position":1,"allowance":10,"hp":200,"shield":0,"badge_used":false,"out":false,"retired":false,"revived_on":null,"skill_used_on":"2027-01-04","last_duel":null}');
INSERT INTO "record" VALUES('imported','c1',0,1,'{"name":"하린","handle":"harin","faction":"기사단","strength":5,"judgement":3,"accuracy":2,"skill":"dice_swap","hp":200,"leader":false}');
INSERT INTO "record" VALUES('character','c1',1,1,'{"id":"c1","name":"하린","handle":"harin","faction":"기사단","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":"dice_swap","homework":1,"leader":false,"position":0,"allowance":10,"hp":200,"shield":40,"badge_used":false,"out":false,"retired":false,"revived_on":null,"skill_used_on":null,"last_duel":"duel-1"}');
INSERT INTO "record" VALUES('health','only',1,1,'{"at":"2027-01-04T21:00:00+09:00","problem":"","posts_left":null,"quota_resets_at":null}');
INSERT INTO "record" VALUES('feed','mentions',1,1,'{"cursor":"19","read_to":"2027-01-04T21:00:10+09:00"}');
INSERT INTO "record" VALUES('calendar','only',1,1,'{"today":"2027-01-04","latest_map":"2027-01-04","latest_task":"2027-01-04","hold_reported":false}');
INSERT INTO "record" VALUES('task','2027-01-03',0,1,'{"date":"2027-01-03","due":"2027-01-04T01:00:00+09:00","told":"2027-01-04T01:00:00+09:00","entries":{"c1":{"roll":30,"rejected":false}},"closed":true}');
INSERT INTO "record" VALUES('account','gm',1,1,'{"id":"gm","handle":"gm","host":""}');
INSERT INTO "record" VALUES('account','harin',1,1,'{"id":"harin","handle":"harin","host":""}');
INSERT INTO "record" VALUES('account','seoa',1,1,'{"id":"seoa","handle":"seoa","host":""}');
INSERT INTO "record" VALUES('account','doyun',1,1,'{"id":"doyun","handle":"doyun","host":""}');
INSERT INTO "record" VALUES('account','narae',1,1,'{"id":"narae","handle":"narae","host":""}');
INSERT INTO "record" VALUES('task','2027-01-04',1,1,'{"date":"2027-01-04","due":"2027-01-05T01:00:00+09:00","told":"2027-01-05T01:00:00+09:00","entries":{},"closed":false}');
INSERT INTO "record" VALUES('day','2027-01-04',1,1,'{"date":"2027-01-04","cells":[{"number":1,"reward":"기억구슬","state":"fighting","duel":"duel-1","winner":null,"taken_by":null,"parked":false,"delay_reported":false},{"number":2,"reward":"기억구슬","state":"settled","duel":null,"winner":"기사단","taken_by":"c2","parked":false,"delay_reported":false}],"secret":"0cb5a7c32b74ade0894b5be47a1dd82c","bracket_at":"2027-01-04T18:00:00+09:00","battles_at":"2027-01-04T21:00:00+09:00","phase":"battles","shown_at":"2027-01-04T12:00:00+09:00","told":"1799053200.0 1799064000.0","reminded":true,"lineups":{"기사단":{"cells":{"1":"c1","2":"c2"},"sender":"c1","sent_at":"2027-01-04T12:00:01+09:00"},"마법사단":{"cells":{"1":"c3"},"sender":"c3","sent_at":"2027-01-04T12:00:02+09:00"}},"late_lineups":{},"bracket":[{"character":"c1","name":"하린","faction":"기사단","cell":1,"standing":240},{"character":"c2","name":"서아","faction":"기사단","cell":2,"standing":200},{"character":"c3","name":"도윤","faction":"마법사단","cell":1,"standing":200}],"questions":{},"traded":[],"armed":{},"announced":null}');
INSERT INTO "record" VALUES('loot','1',0,1,'{"faction":"마법사단","item":"소모품","count":2}');
INSERT INTO "record" VALUES('counter','loot',1,1,'1');
INSERT INTO "record" VALUES('rest_day','2027-01-06',1,1,'true');
INSERT INTO "record" VALUES('notice','1',1,1,'{"at":"2027-01-04T23:00:00+09:00","text":"내일 봅시다","posted":false}');
INSERT INTO "record" VALUES('counter','notice',1,1,'1');
INSERT INTO "record" VALUES('challenge','c2',1,1,'{"challenger":"c4","at":"2027-01-04T12:00:07+09:00"}');
INSERT INTO "record" VALUES('opted_out','kim',1,1,'true');
INSERT INTO "record" VALUES('seal','duel-1',1,1,'[{"secret":"1b0ee9bba496aa7d6d21990f1d806232","committed":true,"published":false}]');
INSERT INTO "record" VALUES('pace','duel-1',1,1,'{"running":true,"cue":4,"up_at":"2027-01-04T21:00:07+09:00","cue_post":"p23","due":"2027-01-04T21:01:07+09:00","nudges":0,"asked_by":"p22","just_undone":false}');
INSERT INTO "record" VALUES('duel','duel-1',1,1,'{"id":"duel-1","day":"2027-01-04","opened_at":"2027-01-04T21:00:00+09:00","opening":{"fighters":[{"id":"c1","name":"하린","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":"dice_swap","hp":200,"shield":40,"badge_used":false,"ready":false,"die":null,"declared":null,"last_total":0,"skill_spent":false},{"id":"c3","name":"도윤","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":null,"hp":200,"shield":0,"badge_used":false,"ready":false,"die":null,"declared":null,"last_total":0,"skill_spent":false}],"rules":{"reaction_seconds":60.0,"always_show_hp":false,"shield_counts":true,"draws":false},"cell":1,"practice":false,"phase":"initiative","turn":0,"opener":0,"armed":[],"winner":null,"ending":null},"state":{"fighters":[{"id":"c1","name":"하린","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":"dice_swap","hp":200,"shield":40,"badge_used":false,"ready":true,"die":10,"declared":"attack","last_total":35,"skill_spent":false},{"id":"c3","name":"도윤","stats":{"strength":5,"judgement":3,"accuracy":2},"skill":null,"hp":200,"shield":0,"badge_used":false,"ready":true,"die":40,"declared":"counter","last_total":65,"skill_spent":false}],"rules":{"reaction_seconds":60.0,"always_show_hp":false,"shield_counts":true,"draws":false},"cell":1,"practice":false,"phase":"reaction","turn":1,"opener":0,"armed":["c1"],"winner":null,"ending":null},"moves":[{"action":{"fighter":"c1","kind":"ready"},"at":"2027-01-04T21:00:04+09:00","shown":true,"played":true},{"action":{"fighter":"c3","kind":"ready"},"at":"2027-01-04T21:00:05+09:00","shown":true,"played":true},{"action":{"fighter":"c1","kind":"roll"},"at":"2027-01-04T21:00:06+09:00","shown":true,"played":true},{"action":{"fighter":"c1","declaration":"attack","kind":"declare"},"at":"2027-01-04T21:00:06+09:00","shown":true,"played":true},{"action":{"fighter":"c3","kind":"roll"},"at":"2027-01-04T21:00:07+09:00","shown":true,"played":true},{"action":{"fighter":"c3","declaration":"counter","kind":"declare"},"at":"2027-01-04T21:00:07+09:00","shown":true,"played":true},{"action":{"fighter":"c1","skill":"dice_swap","kind":"skill"},"at":"2027-01-04T21:00:08+09:00","shown":false,"played":true}],"ended":false}');
INSERT INTO "record" VALUES('counter','duel',1,1,'1');
INSERT INTO "record" VALUES('seal','hunt-1',1,1,'[{"secret":"e205df3fc293e9955fb42e7a240b6ac4","committed":true,"published":false}]');
INSERT INTO "record" VALUES('pace','hunt-1',1,1,'{"running":true,"cue":2,"up_at":"2027-01-04T21:00:03+09:00","cue_post":"p15","due":"2027-01-04T21:10:03+09:00","nudges":0,"asked_by":"p14","just_undone":false}');
INSERT INTO "record" VALUES('joined','account:mina',0,1,'["hunt-1"]');
INSERT INTO "record" VALUES('hunt','hunt-1',1,1,'{"id":"hunt-1","day":"2027-01-04","opened_at":"2027-01-04T21:00:01+09:00","opening":{"master":{"id":"account:mina","handle":"mina","name":"mina"},"rules":{"boss_armour_wears":true,"craft_and_give":false},"description":"","hunters":[],"departed":[],"boss":{"might":0,"rolled_agility":0,"rolled_defence":0,"max_hp":0,"hp":0,"wear":0,"broken":{},"guard":null,"immunity":null,"misses":0,"breaks_weapon":false,"trapped":false},"round":0,"order":[],"turn":0,"last_mover":null,"just_out":[],"cloaked":false,"traps_used":0,"ending":null},"state":{"master":{"id":"account:mina","handle":"mina","name":"mina"},"rules":{"boss_armour_wears":true,"craft_and_give":false},"description":"","hunters":[{"who":{"id":"account:mina","handle":"mina","name":"mina"},"skill":"minds_eye","has_reward":false,"reward":null,"seat":1,"might":12,"agility":12,"craft":12,"max_hp":12,"hp":12,"weapon":0,"armour":0,"gear":null,"uses":3,"knacks":[],"taunting":false,"shielded":false,"stunned":false}],"departed":[],"boss":{"might":2,"rolled_agility":2,"rolled_defence":2,"max_hp":6,"hp":6,"wear":0,"broken":{},"guard":null,"immunity":null,"misses":0,"breaks_weapon":false,"trapped":false},"round":1,"order":["account:mina","rat"],"turn":0,"last_mover":null,"just_out":[],"cloaked":false,"traps_used":0,"ending":null},"moves":[{"action":{"who":{"id":"account:mina","handle":"mina","name":"mina"},"skill":"minds_eye","has_reward":false,"kind":"join"},"at":"2027-01-04T21:00:02+09:00","shown":true,"played":true},{"action":{"kind":"start"},"at":"2027-01-04T21:00:03+09:00","shown":true,"played":true}],"ended":false}');
INSERT INTO "record" VALUES('counter','hunt',1,1,'1');
INSERT INTO "record" VALUES('guest','account:mina',0,1,'{"id":"mina","handle":"mina","host":""}');
CREATE INDEX ix_record_live ON record (kind, live);
CREATE INDEX ix_inbox_handled ON inbox (handled);
CREATE INDEX ix_inbox_game ON inbox (game);
CREATE INDEX ix_inbox_thread ON inbox (thread);
CREATE INDEX ix_outbox_lane ON outbox (lane);
CREATE INDEX ix_outbox_post_id ON outbox (post_id);
CREATE INDEX ix_outbox_cause ON outbox (cause);
CREATE INDEX ix_outbox_game ON outbox (game);
CREATE INDEX ix_outbox_status ON outbox (status);
CREATE UNIQUE INDEX ix_die_move ON die (game, move, sides);
COMMIT;
