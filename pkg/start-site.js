import "./eb7c1f8f09ad/start-site.js";
