// Tells a player in another tab that it is their turn: by the title, and by a chime if they like.
const NOTES = [587.33, 880]; // D and A, in hertz.

export function announceTurns(room) {
  const title = document.title;
  const currentTurn = () => room.querySelector("[name=turn]")?.value ?? "";
  let turn = currentTurn();
  let audio;

  function chime() {
    audio ??= new AudioContext();
    audio.resume();
    NOTES.forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.12;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setTargetAtTime(0.08, start, 0.01);
      volume.gain.setTargetAtTime(0, start + 0.05, 0.12);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 1);
    });
  }

  function show() {
    const before = turn;
    turn = currentTurn();
    document.title = turn ? `● ${gettext("Your turn")} · ${title}` : title;
    // Browsers allow no sound before the first touch or key.
    const maySound = document.documentElement.matches(".sound") && navigator.userActivation?.hasBeenActive !== false;
    if (turn && turn !== before && maySound) chime();
  }

  room.addEventListener("htmx:wsAfterMessage", show);
  show();
}
