// Animates the deal, and plays a sound for each card.
import { deal, watch, whenDealt } from "../games/motion.js";
import { play } from "../games/sound.js";

const room = document.querySelector(".room");

whenDealt(room, () => {
  const hands = [...room.querySelectorAll(".hand, .backs")];
  deal(room.querySelector(".felt"), hands.map((hand) => hand.querySelectorAll(".card, i")));
});

const lastCard = () => (room.querySelector("#trick .played:last-child .card") ?? room.querySelector("#taken .played:last-child .card"))?.ariaLabel;
watch(room, lastCard, (now, before) => now && now !== before && play("card"));
