"""What the site is, and what its terms mean."""

from flask import Blueprint, render_template

page = Blueprint("about", __name__)


@page.get("/about")
def show() -> str:
    return render_template("about.html")
