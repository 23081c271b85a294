"""What two players settle between themselves: rewinds, corrections, free dice and deadlines."""
