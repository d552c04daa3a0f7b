// What this browser keeps of its player in each room: the code, the token, her name, and the steps
// taken in the current question.

import { recall, remember, STORED } from "../core/storage.js";
import { call } from "./room_client.js";

const keyOf = (code) => STORED.raceMember.key + code;

export const memberOf = (code) => recall(keyOf(code));

export const keepMember = (member) =>
  remember(keyOf(member.code), { version: STORED.raceMember.version, ...member });

export const isKept = ({ code, token }) => memberOf(code)?.token === token;

// Another tab may have put the next pupil in her place by now.
export const forgetMember = (member) => isKept(member) && remember(keyOf(member.code), null);

// A refusal means that she is out of the room already.
export const leaveRoom = (connection, { code, token }) =>
  connection.persist(() => call("POST", `/${code}/leave`, token)).catch(() => {});
