"""What keeps tables live: sockets, their wake-ups, and the loop that runs bots and clocks."""
