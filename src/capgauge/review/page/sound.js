// A video's player or, where it has no sound, the ways to hear it anyway.

import { upload, videoPath } from "./api.js";
import { fill, h } from "./dom.js";
import { filePicker } from "./files.js";
import { Player } from "./player.js";
import { refresh } from "./router.js";
import { isSecondListener } from "./session.js";

export const SOUND_FILES = "audio/*,video/*";

/** In seconds, as the player found it. Null until it has. */
export const soundLength = (player) =>
  Number.isFinite(player?.audio.duration) ? player.audio.duration : null;

/** The latest time that a span or a problem may have, to a tenth of a second. */
export const videoEnd = (video, player) =>
  Math.ceil(10 * (soundLength(player) ?? video.seconds ?? Infinity)) / 10 || Infinity;

/** Returns the element to show, and the player if there is one. */
export function sound(video, signal) {
  const element = h("section.card.sound", { "aria-label": "Sound" });
  if (!video.has_audio) {
    fill(element, otherWays(video, "This video has no sound here yet."));
    return { element, player: null };
  }
  const player = new Player(video, signal);
  player.audio.addEventListener("error", () => {
    fill(element, otherWays(video, "This browser cannot play this video’s sound file."));
  });
  player.controls.append(
    h("span.apart", !isSecondListener && attacher(video, "Replace the sound", "quiet")),
  );
  element.classList.add("pinned");
  return { element: fill(element, player.element), player };
}

function attacher(video, label, kind) {
  const attach = async ([file]) => {
    await upload("PUT", videoPath(video.id, "audio"), file, video.has_audio ? { replace: 1 } : {});
    await refresh();
  };
  return filePicker(label, attach, { accept: SOUND_FILES }, kind);
}

function otherWays(video, why) {
  const open = { href: video.url, target: "_blank", rel: "noopener noreferrer" };
  return [
    h("p", why),
    h(
      "div.actions",
      !isSecondListener && attacher(video, "Attach a sound or video file", "plain"),
      video.url && h("a.plain", open, "Open the video"),
    ),
    video.url &&
      (isSecondListener || !video.made) &&
      h("p.hint", "The video may show its captions. To stay blind, listen without looking."),
  ];
}
