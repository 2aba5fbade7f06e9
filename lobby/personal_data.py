from accounts.holdings import keeps
from lobby.models import Chair, Challenge

# They hold no words, and other people's links lead to them. Any that is waiting is withdrawn or declined.
keeps(Challenge, Chair)
