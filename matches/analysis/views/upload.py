from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from core.paging import counted_page
from matches.analysis.models import Upload
from matches.analysis.uploads import MAX_KILOBYTES, NoRoom, UploadForm, check_queue

LISTED = 50


def upload(request: HttpRequest) -> HttpResponse:
    form, refusal, status = UploadForm(), "", 200
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
        try:
            check_queue()
            if form.is_valid():
                return redirect(form.save(request.user.pk))
            refusal, status = " ".join(str(it) for errors in form.errors.values() for it in errors), 400
        except NoRoom as full:
            refusal, status = str(full), 429
    own = Upload.objects.filter(sender=request.user.pk) if request.user.pk else Upload.objects.none()
    page = {
        "form": form,
        "refusal": refusal,
        "page": counted_page(own.defer("source").order_by("-created"), request, LISTED),
        "kilobytes": MAX_KILOBYTES,
    }
    return render(request, "analysis/upload.html", page, status=status)


@require_POST
@login_required
def delete(request: HttpRequest, id: str) -> HttpResponse:
    get_object_or_404(Upload, pk=id, sender=request.user.pk).delete()
    messages.success(request, "The upload is deleted.")
    return redirect("upload")
