"""What the server adds to a match's log while it is live: hidden links, clocks, presence and deadlines."""
