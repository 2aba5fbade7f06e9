from django.contrib.auth.views import LoginView
from django.urls import path

from accounts.forms import StaffSignInForm
from moderation.views import case, players, queue, trail

app_name = "moderation"
_sign_in = LoginView.as_view(
    form_class=StaffSignInForm, template_name="moderation/sign_in.html", next_page="moderation:queue"
)

urlpatterns = [
    path("moderation", queue.queue, name="queue"),
    path("moderation/sign-in", _sign_in, name="sign_in"),
    path("moderation/open", queue.open_case, name="open"),
    path("moderation/trail", trail.rulings, name="trail"),
    path("moderation/time-outs", trail.time_outs, name="time_outs"),
    path("moderation/case/<int:pk>", case.case, name="case"),
    path("moderation/case/<int:pk>/chances", case.chances, name="chances"),
    path("match/<slug:match_id>/report", players.report_match, name="report_match"),
    path("player/<slug:pub>/report", players.report_player, name="report_player"),
]
